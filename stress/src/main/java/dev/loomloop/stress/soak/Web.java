package dev.loomloop.stress.soak;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.sleep;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.reactor.ReactorBridge;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

/** An HTTP server on loopback that streams from bodies, and a client that often hangs up on it. Safe from any thread. */
final class Web implements AutoCloseable {
    private static final int CHUNKS = 5;

    /** What a client does. */
    private enum Plan {
        READ_IT_ALL(CHUNKS),
        LEFT_AT_ONCE(0),
        LEFT_MIDWAY(1),
        RESET_MIDWAY(1),
        /** No later chunk can tell the body that the client has gone. Only an abort ends it. */
        LEFT_IN_A_LULL(CHUNKS);

        /** How many it reads. */
        final int chunks;

        Plan(int chunks) {
            this.chunks = chunks;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    static final List<String> ENDS =
            Stream.of(Plan.values()).map(Plan::toString).toList();

    private final Ledger ledger;
    private final DisposableServer server;

    Web(EventLoop loop, Ledger ledger) {
        this.ledger = ledger;
        server = HttpServer.create()
                .bindAddress(() -> new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .handle((request, response) -> response.sendString(
                        ReactorBridge.flux(loop, String.class, out -> respond(request.uri(), out::emit))))
                .bindNow();
    }

    /** The endless response ends only if the client's leaving aborts its body. */
    private void respond(String path, Consumer<String> out) {
        Ledger.Entry entry = ledger.begin("response");
        String how = "aborted";
        try {
            for (int i = 0; i < CHUNKS; i++) {
                out.accept("<chunk " + i + ">");
                sleep(1);
            }
            if (path.equals("/endless")) {
                await(Promise.withResolvers().promise());
            }
            how = "complete";
        } finally {
            entry.end(how);
        }
    }

    /** Blocks for one exchange, and returns how it ended. */
    String visit() throws IOException {
        Plan plan = Plan.values()[Jobs.roll(Plan.values().length)];
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            socket.setSoTimeout(30_000);
            socket.setSoLinger(plan == Plan.RESET_MIDWAY, 0);
            String path = plan == Plan.READ_IT_ALL ? "/finite" : "/endless";
            socket.getOutputStream()
                    .write(("GET " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));
            var response = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            long chunks = response.lines()
                    .filter(line -> line.startsWith("<chunk "))
                    .limit(plan == Plan.READ_IT_ALL ? Long.MAX_VALUE : plan.chunks)
                    .count();
            Jobs.expect(chunks == plan.chunks, chunks + " chunks came, not " + plan.chunks);
        }
        return plan.toString();
    }

    @Override
    public void close() {
        server.disposeNow();
    }
}

package dev.loomloop.stress.soak;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.sleep;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.reactor.ReactorBridge;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.function.Consumer;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

/** An HTTP server on loopback that streams from bodies, and a client that often hangs up on it. Safe from any thread. */
final class Web implements AutoCloseable {
    private static final int CHUNKS = 5;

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
        int plan = Jobs.roll(4);
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            socket.setSoTimeout(30_000);
            String path = plan == 0 ? "/finite" : "/endless";
            socket.getOutputStream()
                    .write(("GET " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));
            InputStream response = socket.getInputStream();
            if (plan == 0) {
                String text = new String(response.readAllBytes(), UTF_8);
                Jobs.expect(text.split("<chunk ", -1).length == CHUNKS + 1, "an incomplete response: " + text);
                return "read it all";
            }
            if (plan == 1) {
                return "left at once";
            }
            Jobs.expect(response.read() >= 0, "no response");
            socket.setSoLinger(plan == 2, 0);
            return plan == 2 ? "reset midway" : "left midway";
        }
    }

    @Override
    public void close() {
        server.disposeNow();
    }
}

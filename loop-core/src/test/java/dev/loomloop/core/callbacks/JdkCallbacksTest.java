package dev.loomloop.core.callbacks;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.api.callbacks.Callbacks.completionHandler;
import static dev.loomloop.api.callbacks.Callbacks.fromCompletionHandler;
import static dev.loomloop.api.callbacks.Callbacks.promisifyHandler;
import static dev.loomloop.core.stream.Rounds.onVirtualTime;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Phase;
import dev.loomloop.api.Promise;
import dev.loomloop.api.callbacks.Callbacks;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.core.EventLoop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.AsynchronousServerSocketChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The JDK's own callback APIs. Each completion is set off only once the body waits, so it comes from another thread. */
class JdkCallbacksTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private static void assertInPoll() {
        assertThat(Engine.current().phase()).isEqualTo(Phase.POLL);
    }

    @Test
    void asynchronousSockets() throws Exception {
        try (var server = AsynchronousServerSocketChannel.open().bind(ANY_PORT);
                var client = AsynchronousSocketChannel.open()) {
            EventLoop.run(() -> {
                Promise<AsynchronousSocketChannel> accepted =
                        fromCompletionHandler(handler -> server.accept(null, handler));
                Function<SocketAddress, Promise<Void>> connect = promisifyHandler(client::connect);
                Function<ByteBuffer, Promise<Integer>> write = promisifyHandler(client::write);
                await(Promise.all(connect.apply(server.getLocalAddress()), accepted));
                assertInPoll();
                try (var peer = await(accepted)) {
                    ByteBuffer received = ByteBuffer.allocate(1);
                    Promise<Integer> read = fromCompletionHandler(handler -> peer.read(received, null, handler));
                    await(immediate());
                    await(Promise.all(read, write.apply(ByteBuffer.wrap(new byte[] {42}))));
                    assertInPoll();
                    assertThat(received.array()).containsExactly(42);
                }
                client.close();
                assertThatThrownBy(() -> await(write.apply(ByteBuffer.allocate(1))))
                        .isInstanceOf(ClosedChannelException.class);
            });
        }
    }

    @Test
    void aTimeoutClosesASocketThatNobodyConnectsTo() throws Exception {
        try (var server = AsynchronousServerSocketChannel.open().bind(ANY_PORT)) {
            onVirtualTime(() -> assertThatThrownBy(() -> withTimeout(
                            Duration.ofMinutes(1),
                            () -> Callbacks.<AsynchronousSocketChannel>awaitCancellable(done -> {
                                server.accept(null, completionHandler(done));
                                return server::close;
                            })))
                    .isInstanceOf(DeadlineException.class));
            assertThat(server.isOpen()).isFalse();
        }
    }

    @Test
    void asynchronousFiles(@TempDir Path directory) throws Exception {
        try (var file = AsynchronousFileChannel.open(Files.write(directory.resolve("bytes"), new byte[] {1, 2, 3}))) {
            BiFunction<ByteBuffer, Long, Promise<Integer>> read = promisifyHandler(file::read);
            ByteBuffer buffer = ByteBuffer.allocate(2);
            EventLoop.run(() -> {
                assertThat(await(read.apply(buffer, 1L))).isEqualTo(2);
                assertInPoll();
            });
            assertThat(buffer.array()).containsExactly(2, 3);
        }
    }

    @Test
    void httpClient() throws Exception {
        CompletableFuture<Void> mayAnswer = new CompletableFuture<>();
        HttpServer server = HttpServer.create(ANY_PORT, 0, "/", exchange -> {
            mayAnswer.join();
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(new byte[] {'h', 'i'});
            }
        });
        server.start();
        try (HttpClient client =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
            URI uri = new URI(
                    "http",
                    null,
                    ANY_PORT.getAddress().getHostAddress(),
                    server.getAddress().getPort(),
                    "/",
                    null,
                    null);
            EventLoop.run(() -> {
                setImmediate(() -> mayAnswer.complete(null));
                HttpResponse<String> response = await(
                        client.sendAsync(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString()));
                assertInPoll();
                assertThat(response.body()).isEqualTo("hi");
            });
        } finally {
            mayAnswer.complete(null);
            server.stop(0);
        }
    }

    /** Ends when its input does. */
    static final class Child {
        public static void main(String[] args) throws IOException {
            System.exit(System.in.read() == -1 ? 7 : 1);
        }
    }

    @Test
    void processExit() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process child =
                new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), Child.class.getName()).start();
        try {
            EventLoop.run(() -> {
                setImmediate(child.getOutputStream()::close);
                assertThat(await(child.onExit()).exitValue()).isEqualTo(7);
                assertInPoll();
            });
        } finally {
            child.destroy();
        }
    }
}

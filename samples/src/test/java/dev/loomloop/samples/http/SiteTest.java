package dev.loomloop.samples.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.ChildJvm;
import dev.loomloop.core.support.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.client.HttpClient;

class SiteTest {
    private final List<Throwable> reported = new CopyOnWriteArrayList<>();
    private final EventLoop loop =
            EventLoop.builder().onUncaughtException(reported::add).start();
    private final byte[] content = new byte[3_000_000];
    private Path file;
    private DisposableServer server;
    private HttpClient client;

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        new Random(1).nextBytes(content);
        file = Files.write(directory.resolve("served.bin"), content);
        server = new Site(loop, file).listen(0);
        client = HttpClient.newConnection().baseUrl("http://127.0.0.1:" + server.port());
    }

    @AfterEach
    void stop() {
        server.disposeNow();
        loop.close();
        assertThat(reported).isEmpty();
    }

    private Mono<String> text(String route) {
        return client.get().uri(route).responseContent().aggregate().asString();
    }

    @Test
    void concurrentVisitorsEachGetTheirOwnNumber() {
        assertThat(Flux.range(0, 100)
                        .flatMap(_ -> text("/hello"), 16)
                        .collectList()
                        .block())
                .doesNotHaveDuplicates()
                .contains("Hello, visitor 100\n");
        assertThat(text("/hits").block()).isEqualTo("{hello=100}\n");
    }

    @Test
    void servesTheFileStreamedAndCached() {
        for (String route : List.of("/file", "/cached", "/cached")) {
            assertThat(client.get()
                            .uri(route)
                            .responseContent()
                            .aggregate()
                            .asByteArray()
                            .block())
                    .isEqualTo(content);
        }
    }

    @Test
    void countsPrimesAndRefusesABadLimit() {
        assertThat(text("/primes/100").block()).isEqualTo("25\n");
        for (String limit : List.of("-1", "many", "100000000")) {
            assertThat(client.get()
                            .uri("/primes/" + limit)
                            .response()
                            .block()
                            .status()
                            .code())
                    .isEqualTo(400);
        }
    }

    @Test
    void clientsThatLeaveFreeTheCoresTheyKeptBusy() {
        int cores = Runtime.getRuntime().availableProcessors();
        Disposable clients =
                Flux.range(0, cores).flatMap(_ -> text("/primes/99999999")).subscribe();
        Eventually.holds("the loop still answers", () -> text("/hits").block().equals("{primes=" + cores + "}\n"));
        clients.dispose();
        var next = text("/primes/10").toFuture();
        Eventually.holds("a core is free", next::isDone);
        assertThat(next.join()).isEqualTo("4\n");
    }

    @Test
    void theSampleVisitsEachRouteAndEnds() throws Exception {
        assertThat(ChildJvm.of(HttpSample.class).run(file.toString()).successfulOutput())
                .contains("visitor 2", "3000000 bytes", "78498", "{cached=1, file=1, hello=2, primes=1}");
    }
}

package dev.loomloop.samples.http;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.compute;
import static dev.loomloop.api.Async.currentSignal;
import static dev.loomloop.reactor.ReactorBridge.mono;
import static dev.loomloop.reactor.ReactorBridge.toFlux;

import dev.loomloop.api.Loop;
import dev.loomloop.fs.Fs;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** The routes and their state. Netty calls from many threads, but only the loop touches the state, so it has no locks. */
public final class Site {
    private static final Pattern LIMIT = Pattern.compile("[0-9]{1,8}");

    private final Loop loop;
    private final Path file;

    private final Map<String, Long> hits = new TreeMap<>();
    private byte @Nullable [] cached;

    /** A site that serves the given file. */
    public Site(Loop loop, Path file) {
        this.loop = loop;
        this.file = file;
    }

    /** Listens on loopback; port 0 picks a free one. */
    public DisposableServer listen(int port) {
        return HttpServer.create()
                .host("127.0.0.1")
                .port(port)
                .route(routes -> routes.get("/hello", (_, response) -> response.sendString(mono(loop, this::hello)))
                        .get("/hits", (_, response) -> response.sendString(mono(loop, () -> hits + "\n")))
                        .get("/cached", (_, response) -> response.sendByteArray(mono(loop, this::cachedFile)))
                        .get("/file", (_, response) -> response.sendByteArray(streamedFile()))
                        .get("/primes/{limit}", this::primes))
                .bindNow();
    }

    private long count(String route) {
        return hits.merge(route, 1L, Long::sum);
    }

    private String hello() {
        return "Hello, visitor " + count("hello") + "\n";
    }

    private byte[] cachedFile() {
        count("cached");
        if (cached == null) {
            cached = await(Fs.readFile(file));
        }
        return cached;
    }

    /** A chunk is read when the connection can take it, and a client that leaves closes the file. */
    private Publisher<byte[]> streamedFile() {
        return toFlux(loop, () -> {
            count("file");
            return Fs.chunks(file);
        });
    }

    /** The loop serves others while a core counts, and a client that leaves stops the count. */
    private Publisher<Void> primes(HttpServerRequest request, HttpServerResponse response) {
        String limit = request.param("limit");
        if (limit == null || !LIMIT.matcher(limit).matches()) {
            return response.status(HttpResponseStatus.BAD_REQUEST)
                    .sendString(Mono.just("The limit must be a number of up to eight digits\n"));
        }
        return response.sendString(mono(loop, () -> {
            count("primes");
            return await(compute(() -> primesBelow(Integer.parseInt(limit)), currentSignal())) + "\n";
        }));
    }

    private static int primesBelow(int limit) throws InterruptedException {
        int primes = 0;
        for (int candidate = 2; candidate < limit; candidate++) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            int divisor = 2;
            while (divisor * divisor <= candidate && candidate % divisor != 0) {
                divisor++;
            }
            primes += divisor * divisor > candidate ? 1 : 0;
        }
        return primes;
    }
}

package dev.loomloop.benchmarks.reactor;

import static dev.loomloop.benchmarks.harness.Target.faster;
import static dev.loomloop.benchmarks.reactor.ReactorSuite.REACTOR;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loomloop.benchmarks.harness.Peers;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Resources;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import dev.loomloop.samples.http.Site;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

/** The HTTP sample under wrk, on loopback. The load generator shares the cores with the server. */
final class HttpLoad {
    private static final byte[] LARGE = new byte[50_000];

    /** The JIT compiles Netty on cores that the load keeps busy. */
    private static final int WARM_UP_SECONDS = 14;

    private static final int SECONDS = 3;

    private static final Pattern REPORT =
            Pattern.compile("99%\\s+([0-9.]+)(us|ms|s).*Requests/sec:\\s+([0-9.]+)", Pattern.DOTALL);

    private HttpLoad() {}

    static Probe probe() {
        return new Probe(
                        "http",
                        "the HTTP sample under `wrk -t1 -c64`, beside Reactor Netty hopping to `Schedulers.single()`"
                                + " and Node's `http`; a million over the time is the requests per second."
                                + " The floor hops to a new virtual thread for each request")
                .figure("small, time per request", "µs", faster(1, REACTOR))
                .figure("small, p99", "ms")
                .figure("50 KB, time per request", "µs", faster(1, REACTOR))
                .figure("50 KB, p99", "ms")
                .loomloop(resources -> {
                    Path file = Files.write(resources.temporaryDirectory().resolve("large"), LARGE);
                    return measure(new Site(OnLoomloop.start(resources), file).listen(0), resources);
                })
                .peer(REACTOR, resources -> measure(handWritten(HttpLoad::onSingle), resources))
                .peer(Peers.FLOOR, resources -> measure(handWritten(new ThreadRelay()::mono), resources));
    }

    private interface Hop {
        <T> Mono<T> run(Supplier<T> work);
    }

    /** The sample's first three routes, with the state confined by the hop. */
    private static DisposableServer handWritten(Hop hop) {
        Map<String, Long> hits = new TreeMap<>();
        Supplier<String> hello = () -> "Hello, visitor " + hits.merge("hello", 1L, Long::sum) + "\n";
        Supplier<byte[]> cached = () -> {
            hits.merge("cached", 1L, Long::sum);
            return LARGE;
        };
        return HttpServer.create()
                .host("127.0.0.1")
                .route(routes -> routes.get("/hello", (_, response) -> response.sendString(hop.run(hello)))
                        .get("/hits", (_, response) -> response.sendString(hop.run(hits::toString)))
                        .get("/cached", (_, response) -> response.sendByteArray(hop.run(cached))))
                .bindNow();
    }

    private static <T> Mono<T> onSingle(Supplier<T> work) {
        return Mono.fromSupplier(work).subscribeOn(Schedulers.single());
    }

    /** Gives no figures where wrk is not installed. */
    private static double[] measure(DisposableServer server, Resources resources) throws Exception {
        resources.onClose(server::disposeNow);
        if (Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .noneMatch(directory -> Files.isExecutable(Path.of(directory, "wrk")))) {
            return new double[0];
        }
        String address = "http://127.0.0.1:" + server.port();
        wrk(address + "/cached", 1);
        wrk(address + "/hello", WARM_UP_SECONDS);
        double[] small = wrk(address + "/hello", SECONDS);
        wrk(address + "/cached", SECONDS);
        double[] large = wrk(address + "/cached", SECONDS);
        return new double[] {small[0], small[1], large[0], large[1]};
    }

    /** Returns the microseconds per request and the milliseconds at p99. */
    private static double[] wrk(String url, int seconds) throws IOException, InterruptedException {
        Process wrk = new ProcessBuilder(
                        "wrk", "-t1", "-c64", "-d" + seconds + "s", "--timeout", "10s", "--latency", url)
                .redirectErrorStream(true)
                .start();
        String output = new String(wrk.getInputStream().readAllBytes(), UTF_8);
        Matcher report = REPORT.matcher(output);
        if (wrk.waitFor() != 0 || !report.find() || output.contains("Non-2xx") || output.contains("Socket errors")) {
            throw new IOException("wrk reports failures:\n" + output);
        }
        double millisPerUnit = switch (report.group(2)) {
            case "µs" -> 0.001;
            case "ms" -> 1;
            default -> 1_000;
        };
        return new double[] {
            1e6 / Double.parseDouble(report.group(3)), Double.parseDouble(report.group(1)) * millisPerUnit
        };
    }
}

package dev.loomloop.samples.http;

import static dev.loomloop.reactor.ReactorBridge.awaitMono;
import static dev.loomloop.reactor.ReactorBridge.mono;

import dev.loomloop.core.EventLoop;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import reactor.netty.DisposableServer;
import reactor.netty.http.client.HttpClient;

/** {@code http [FILE [PORT]]}: serves the file until stopped if given a port, and else visits each route and ends. */
public final class HttpSample {
    private static final List<String> ROUTES =
            List.of("/hello", "/hello", "/file", "/cached", "/primes/1000000", "/hits");

    private HttpSample() {}

    /** Runs the sample. */
    public static void main(String[] args) {
        Path file = Path.of(args.length > 0 ? args[0] : "pom.xml");
        if (!Files.isRegularFile(file) || args.length > 2 || (args.length == 2 && !isPort(args[1]))) {
            System.err.println("Usage: http [FILE [PORT]], with a file that exists and a port from 0 to 65535");
            System.exit(2);
        }
        try (EventLoop loop = EventLoop.start()) {
            DisposableServer server = new Site(loop, file).listen(args.length == 2 ? Integer.parseInt(args[1]) : 0);
            String address = "http://127.0.0.1:" + server.port();
            System.out.println("Serving " + file + " at " + address);
            if (args.length == 2) {
                System.out.println(
                        "Try " + String.join(" ", ROUTES.stream().distinct().toList()) + "; Ctrl-C stops.");
                server.onDispose().block();
            } else {
                mono(loop, () -> visit(HttpClient.create().baseUrl(address))).block();
                server.disposeNow();
            }
        }
    }

    private static boolean isPort(String text) {
        return text.matches("[0-9]{1,5}") && Integer.parseInt(text) <= 65_535;
    }

    private static void visit(HttpClient client) {
        for (String route : ROUTES) {
            var content = client.get().uri(route).responseContent();
            String summary = route.equals("/file") || route.equals("/cached")
                    ? awaitMono(content.reduce(0L, (bytes, chunk) -> bytes + chunk.readableBytes())) + " bytes\n"
                    : awaitMono(content.aggregate().asString());
            System.out.printf("GET %-16s %s", route, summary);
        }
    }
}

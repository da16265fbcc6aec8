package dev.loomloop.reactor;

import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.reactor.ReactorBridge.awaitAll;
import static dev.loomloop.reactor.ReactorBridge.awaitMono;
import static dev.loomloop.reactor.ReactorBridge.currentContext;
import static dev.loomloop.reactor.ReactorBridge.flux;
import static dev.loomloop.reactor.ReactorBridge.mono;
import static dev.loomloop.reactor.ReactorBridge.toStream;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.http.server.reactive.ReactorHttpHandlerAdapter;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.reactive.config.EnableWebFlux;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.client.WebClientResponseException;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.adapter.WebHttpHandlerBuilder;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.LoopResources;
import reactor.util.context.Context;

/** Annotated controllers on Reactor Netty, on loopback. */
class WebFluxTest {
    private static final String LOOPBACK = "127.0.0.1";

    private static final List<Throwable> REPORTED = new CopyOnWriteArrayList<>();
    private static final EventLoop LOOP =
            EventLoop.builder().onUncaughtException(REPORTED::add).start();
    private static final LoopResources NETTY = LoopResources.create("webflux-test", 2, true);
    private static final Shop SHOP = new Shop();
    private static final AnnotationConfigApplicationContext SPRING = new AnnotationConfigApplicationContext();

    private static DisposableServer server;
    private static WebClient client;

    @EnableWebFlux
    @Configuration(proxyBeanMethods = false)
    static class Web {}

    @RestController
    static class Shop {
        /** Only the loop touches it. */
        private final Map<String, Integer> orders = new HashMap<>();

        final List<String> events = new CopyOnWriteArrayList<>();

        @GetMapping("/price/{item}")
        Mono<String> price(@PathVariable("item") String item) {
            return mono(LOOP, () -> {
                if (item.equals("unicorn")) {
                    throw new ResponseStatusException(HttpStatus.NOT_FOUND);
                }
                sleep(1);
                return String.valueOf(item.length());
            });
        }

        @PostMapping("/orders")
        Mono<String> order(@RequestBody Mono<String> request) {
            return mono(LOOP, () -> {
                String item = awaitMono(request);
                var prices = awaitAll(get("/price/" + item), get("/price/postage"));
                int total = Integer.parseInt(prices.first()) + Integer.parseInt(prices.second());
                return currentContext().get("user") + " pays " + total + " for #" + orders.merge(item, 1, Integer::sum);
            });
        }

        @GetMapping(path = "/ticks/{count}", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
        Flux<ServerSentEvent<String>> ticks(@PathVariable("count") long count) {
            return flux(LOOP, out -> {
                try {
                    for (long i = 0; i < count; i++) {
                        out.emit(ServerSentEvent.builder("tick " + i).build());
                        sleep(1);
                    }
                } finally {
                    events.add("ticks " + count + " ended");
                }
            });
        }

        @GetMapping("/slow")
        Mono<Void> slow() {
            return mono(LOOP, () -> {
                events.add("slow started");
                try {
                    sleep(Duration.ofHours(1));
                } finally {
                    events.add("slow ended");
                }
            });
        }

        @GetMapping("/proxy")
        Mono<String> proxy() {
            return mono(LOOP, () -> awaitMono(get("/slow")));
        }
    }

    private static Mono<String> get(String path) {
        return client.get().uri(path).retrieve().bodyToMono(String.class);
    }

    @BeforeAll
    static void start() {
        SPRING.register(Web.class);
        SPRING.registerBean(Shop.class, () -> SHOP);
        SPRING.registerBean(
                WebFilter.class,
                () -> (exchange, chain) -> chain.filter(exchange)
                        .contextWrite(Context.of(
                                "user",
                                String.valueOf(
                                        exchange.getRequest().getHeaders().getFirst("User")))));
        SPRING.refresh();
        server = HttpServer.create()
                .runOn(NETTY)
                .host(LOOPBACK)
                .handle(new ReactorHttpHandlerAdapter(
                        WebHttpHandlerBuilder.applicationContext(SPRING).build()))
                .bindNow();
        client = WebClient.builder()
                .clientConnector(new ReactorClientHttpConnector(
                        HttpClient.newConnection().runOn(NETTY)))
                .baseUrl("http://" + LOOPBACK + ":" + server.port())
                .build();
    }

    @AfterAll
    static void stop() {
        server.disposeNow();
        LOOP.close();
        SPRING.close();
        NETTY.disposeLater(Duration.ZERO, Duration.ofSeconds(10)).block();
        assertThat(REPORTED).isEmpty();
    }

    @Test
    void concurrentRequestsCallOutKeepTheirContextAndShareStateWithoutLocks() {
        List<String> numbers = Flux.range(1, 30)
                .flatMap(i -> client.post()
                        .uri("/orders")
                        .header("User", "user" + i)
                        .bodyValue("tea")
                        .retrieve()
                        .bodyToMono(String.class)
                        .map(reply -> reply.replace("user" + i + " pays 10 for #", "")))
                .collectList()
                .block();
        assertThat(numbers)
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.rangeClosed(1, 30).mapToObj(String::valueOf).toList());
    }

    @Test
    void aThrownStatusBecomesTheResponse() {
        assertThatThrownBy(() -> get("/price/unicorn").block()).isInstanceOf(WebClientResponseException.NotFound.class);
    }

    @Test
    void serverSentEventsCanBeReadInAForLoop() {
        Flux<String> ticks = client.get().uri("/ticks/3").retrieve().bodyToFlux(String.class);
        assertThat(mono(LOOP, () -> toStream(ticks).toList()).block()).containsExactly("tick 0", "tick 1", "tick 2");
    }

    @Test
    void aClientThatLeavesMidwayEndsTheProducer() throws IOException {
        try (Socket socket = request("/ticks/" + Long.MAX_VALUE)) {
            var lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII)).lines();
            assertThat(lines.anyMatch(line -> line.endsWith("tick 2"))).isTrue();
        }
        Eventually.holds("the body has ended", () -> SHOP.events.contains("ticks " + Long.MAX_VALUE + " ended"));
    }

    @Test
    void aClientThatLeavesCancelsTheCallsMadeForIt() throws IOException {
        try (var _ = request("/proxy")) {
            Eventually.holds("the call has arrived", () -> SHOP.events.contains("slow started"));
        }
        Eventually.holds("the called body has ended", () -> SHOP.events.contains("slow ended"));
    }

    private static Socket request(String path) throws IOException {
        var socket = new Socket(InetAddress.ofLiteral(LOOPBACK), server.port());
        socket.getOutputStream().write(("GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes(US_ASCII));
        return socket;
    }
}

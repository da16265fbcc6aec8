package dev.loomloop.reactor;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.reactor.ReactorBridge.awaitAll;
import static dev.loomloop.reactor.ReactorBridge.awaitMono;
import static dev.loomloop.reactor.ReactorBridge.currentContext;
import static dev.loomloop.reactor.ReactorBridge.flux;
import static dev.loomloop.reactor.ReactorBridge.mono;
import static dev.loomloop.reactor.ReactorBridge.toMono;
import static dev.loomloop.reactor.ReactorBridge.toPromise;
import static dev.loomloop.reactor.ReactorBridge.toStream;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.AsyncLocal;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ContextSnapshotFactory;
import io.micrometer.context.integration.Slf4jThreadLocalAccessor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.MDC;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

class ContextTest extends BridgeFixture {
    private static final ThreadLocal<String> TRACE = new ThreadLocal<>();
    private static final ScopedValue<String> TENANT = ScopedValue.newInstance();
    private static final Mono<String> USER =
            Mono.deferContextual(context -> Mono.just(context.getOrDefault("user", "nobody")));
    private static final Mono<Long> ELSEWHERE = Mono.delay(Duration.ofMillis(1));

    @AfterEach
    void unregister() {
        Hooks.disableAutomaticContextPropagation();
        ContextRegistry.getInstance().removeThreadLocalAccessor("trace");
        ContextRegistry.getInstance().removeThreadLocalAccessor(Slf4jThreadLocalAccessor.KEY);
    }

    private static void register() {
        ContextRegistry.getInstance()
                .registerThreadLocalAccessor("trace", TRACE)
                .registerThreadLocalAccessor(new Slf4jThreadLocalAccessor());
    }

    @Test
    void reachesTheBodyAndAllThatItAwaits() {
        Flux<String> users = flux(loop, out -> {
            out.emit(currentContext().get("user"));
            awaitMono(ELSEWHERE);
            out.emit(awaitMono(USER));
            out.emit(await(toPromise(USER)));
            out.emit(awaitAll(USER, USER).second());
            out.emit(toStream(USER).toList().getFirst());
            out.emit(await(async(() -> awaitMono(USER))));
            out.emit(awaitMono(mono(loop, () -> awaitMono(USER))));
            out.emit(blocking(() -> currentContext().<String>get("user")));
        });
        assertThat(users.contextWrite(Context.of("user", "ada")).collectList().block())
                .hasSize(8)
                .containsOnly("ada");
    }

    @Test
    void aSubscriberWithNoContextDoesNotInheritOne() {
        Mono<String> detached =
                mono(loop, () -> await(mono(loop, () -> awaitMono(USER)).toFuture()));
        assertThat(detached.contextWrite(Context.of("user", "ada")).block()).isEqualTo("nobody");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void registeredThreadLocalsAreRightEverywhereAndNeverCross(boolean automatic) {
        register();
        if (automatic) {
            Hooks.enableAutomaticContextPropagation();
        }
        Supplier<String> seen = () -> TRACE.get() + "/" + MDC.get("id");
        Deferred<String> shared = onLoop(Promise::withResolvers);
        List<CompletableFuture<List<String>>> requests = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            Context context = i % 2 == 0
                    ? Context.of("trace", "t" + i, Slf4jThreadLocalAccessor.KEY, Map.of("id", "m" + i))
                    : Context.empty();
            Flux<String> inBody = flux(loop, out -> {
                out.emit(seen.get());
                awaitMono(ELSEWHERE);
                out.emit(seen.get());
                await(async(() -> out.emit("from another body")));
            });
            requests.add(Flux.merge(
                            inBody.map(item -> item.contains("/") ? item : seen.get()),
                            mono(loop, () -> await(shared.promise())).map(_ -> seen.get()),
                            mono(loop, () -> awaitMono(Mono.<String>error(failure)))
                                    .onErrorResume(_ -> Mono.just(seen.get())),
                            toMono(shared.promise()).map(_ -> seen.get()))
                    .contextWrite(context)
                    .collectList()
                    .toFuture());
        }
        shared.resolve("go");
        for (int i = 0; i < 100; i++) {
            assertThat(requests.get(i).join()).hasSize(6).containsOnly(i % 2 == 0 ? "t" + i + "/m" + i : "null/null");
        }
        assertThat(CompletableFuture.supplyAsync(seen, loop).join()).isEqualTo("null/null");
    }

    @Test
    void aRegisteredThreadLocalSetInTheBodyReachesWhatItAwaits() {
        register();
        Mono<String> parent = mono(loop, () -> {
            TRACE.set("child span");
            return awaitMono(Mono.deferContextual(context -> Mono.just(context.<String>get("trace"))));
        });
        assertThat(parent.contextWrite(Context.of("trace", "request span")).block())
                .isEqualTo("child span");
    }

    @Test
    void aChildBodyPassesTheContextOnAndHasTheThreadLocalsOnlyIfWrapped() {
        register();
        Mono<String> upstream = Mono.deferContextual(context -> Mono.just(context.get("trace")));
        Callable<String> child = () -> TRACE.get() + "/" + awaitMono(upstream);
        Mono<List<String>> parent = mono(loop, () -> {
            Callable<String> wrapped =
                    ContextSnapshotFactory.builder().build().captureAll().wrap(child);
            return List.of(await(async(child)), await(async(wrapped)));
        });
        assertThat(parent.contextWrite(Context.of("trace", "span")).block()).containsExactly("null/span", "span/span");
    }

    @Test
    void anAccessorThatThrowsLeavesNoSubscriberWaiting() {
        var refusal = new IllegalArgumentException("not a trace");
        ContextRegistry.getInstance()
                .<String>registerThreadLocalAccessor(
                        "trace",
                        TRACE::get,
                        _ -> {
                            throw refusal;
                        },
                        TRACE::remove);
        Context context = Context.of("trace", "bad");
        assertThat(errorOf(mono(loop, () -> "never run").contextWrite(context))).isSameAs(refusal);
        expectOnly(dropped, refusal);
        Mono<String> settled =
                onLoop(() -> List.of(toMono(Promise.resolve("value")))).getFirst();
        assertThat(settled.contextWrite(context).block()).isEqualTo("value");
        expectOnly(dropped, refusal);
    }

    @Test
    void theSubscribingThreadsLocalsReachTheBody() {
        var local = new AsyncLocal<String>();
        try (var _ = MDC.putCloseable("id", "7")) {
            assertThat(local.run(
                            "value",
                            () -> mono(loop, () -> local.get() + MDC.get("id")).block()))
                    .isEqualTo("value7");
        }
    }

    @Test
    void scopesOpenedInABodySurviveItsAwaits() {
        Flux<Boolean> intact = Flux.range(0, 50)
                .map(String::valueOf)
                .flatMap(name -> mono(loop, () -> {
                    TRACE.set(name);
                    return ScopedValue.where(TENANT, name).call(() -> {
                        awaitMono(ELSEWHERE);
                        return name.equals(TRACE.get()) && name.equals(TENANT.get());
                    });
                }));
        assertThat(intact.collectList().block()).hasSize(50).containsOnly(true);
    }
}

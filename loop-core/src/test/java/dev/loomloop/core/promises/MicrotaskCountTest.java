package dev.loomloop.core.promises;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** How many rounds of microtasks a promise takes to settle. The counts are Node's. */
class MicrotaskCountTest {
    private static Arguments takes(int rounds, String name, Supplier<Promise<?>> expression) {
        return Arguments.of(name, rounds, expression);
    }

    private static Promise<Integer> one() {
        return Promise.resolve(1);
    }

    private static Promise<Integer> failed() {
        return Promise.reject(new IOException());
    }

    static Stream<Arguments> expressions() {
        return Stream.of(
                takes(0, "async returning", () -> async(() -> 1)),
                takes(0, "async throwing", () -> async(Trace.failsWith("x"))),
                takes(0, "attempt", () -> Promise.attempt(() -> 1)),
                takes(0, "create", () -> Promise.create(deferred -> deferred.resolve(1))),
                takes(0, "all of none", () -> Promise.all(List.of())),
                takes(0, "allSettled of none", () -> Promise.allSettled(List.of())),
                takes(0, "any of none", () -> Promise.any(List.of())),
                takes(1, "then", () -> one().then(x -> x)),
                takes(1, "thenAccept", () -> one().thenAccept(_ -> {})),
                takes(1, "then passing a failure on", () -> failed().then(x -> x)),
                takes(1, "recover", () -> failed().recover(_ -> 1)),
                takes(1, "typed recover", () -> failed().recover(IOException.class, _ -> 1)),
                takes(1, "await", () -> async(() -> await(one()))),
                takes(3, "three awaits", () -> async(() -> await(one()) + await(one()) + await(one()))),
                takes(1, "all", () -> Promise.all(List.of(one(), one()))),
                takes(1, "all of two", () -> Promise.all(one(), one())),
                takes(1, "all of three", () -> Promise.all(one(), one(), one())),
                takes(1, "allSettled", () -> Promise.allSettled(List.of(one(), failed()))),
                takes(1, "any", () -> Promise.any(List.of(failed(), one()))),
                takes(1, "race", () -> Promise.race(List.of(one(), one()))),
                takes(1, "finally that throws", () -> one().andFinally(Trace.failsWith("x"))),
                takes(2, "follow", () -> Promise.<Integer>create(deferred -> deferred.follow(one()))),
                takes(3, "thenCompose", () -> one().thenCompose(_ -> one())),
                takes(3, "recoverWith", () -> failed().recoverWith(_ -> one())),
                takes(3, "finally", () -> one().andFinally(() -> {})));
    }

    @ParameterizedTest(name = "{0} takes {1}")
    @MethodSource("expressions")
    void settlesAfter(String name, int rounds, Supplier<Promise<?>> expression) {
        int counted = EventLoop.run(() -> {
            var settled = expression.get().toCompletableFuture();
            if (settled.isDone()) {
                return 0;
            }
            // The future hears of the outcome one round after it is known.
            int round = -1;
            for (; !settled.isDone(); round++) {
                await(one());
            }
            return round;
        });

        assertThat(counted).as(name).isEqualTo(rounds);
    }
}

package dev.loomloop.core.promises;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.delay;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Phases;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Settled;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.LogCapture;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class PromiseTest {
    private final Trace trace = new Trace();
    private final IOException failure = new IOException("failure");

    @Test
    void nullIsAValue() {
        EventLoop.run(() -> {
            Promise<String> nothing = Promise.resolve(null);
            assertThat(await(nothing.andFinally(() -> {}).recover(_ -> "recovered")))
                    .isNull();
            assertThat(await(Promise.all(List.of(nothing, nothing)))).containsExactly(null, null);
            assertThat(await(Promise.any(List.of(nothing)))).isNull();
            assertThat(await(Promise.allSettled(List.of(nothing)))).containsExactly(new Settled.Fulfilled<>(null));
            assertThat(await(nothing.toCompletableFuture())).isNull();
        });
    }

    @Test
    void anExceptionIsAValueToo() {
        assertThat(EventLoop.<Object, RuntimeException>run(() -> await(Promise.resolve(failure))))
                .isSameAs(failure);
    }

    @Test
    void theFirstDecisionStands() {
        assertThat(trace.of(() -> {
                    Deferred<String> deferred = Promise.withResolvers();
                    deferred.follow(delay(5).then(_ -> "followed"));
                    deferred.resolve("resolved");
                    deferred.reject(failure);
                    trace.stamp(await(deferred.promise()));
                }))
                .containsExactly("followed@5");
    }

    @Test
    void createAndAttemptRunAtOnceAndTurnAThrowIntoARejection() {
        assertThat(trace.of(() -> {
                    Promise.create(_ -> {
                        trace.log("executor");
                        throw new IOException("create");
                    });
                    Promise.attempt(() -> {
                        trace.log("function");
                        throw new IOException("attempt");
                    });
                    trace.log("after");
                }))
                .containsExactly("executor", "function", "after", "unhandled create", "unhandled attempt");
    }

    @Test
    void anExecutorsThrowAfterItsDecisionIsNotLost() {
        try (var logs = LogCapture.start()) {
            assertThat(trace.of(() -> trace.log(await(Promise.<String>create(deferred -> {
                        deferred.resolve("value");
                        throw failure;
                    })))))
                    .containsExactly("value");
            assertThat(logs.throwables(Level.WARN)).containsExactly(failure);
        }
    }

    @Test
    void typedRecoverTakesOnlyItsType() {
        String result = EventLoop.run(() -> await(Promise.<String>reject(failure)
                .recover(IllegalStateException.class, _ -> "wrong")
                .recover(error -> {
                    throw error;
                })
                .recover(IOException.class, IOException::getMessage)));

        assertThat(result).isEqualTo("failure");
    }

    @Test
    void finallyPassesTheOutcomeOnUnlessItThrows() {
        assertThat(trace.of(() -> {
                    Promise.resolve("value").andFinally(() -> {}).thenAccept(trace::log);
                    Promise.reject(failure).andFinally(() -> {});
                    Promise.resolve("value").andFinally(Trace.failsWith("finally"));
                }))
                .containsExactly("value", "unhandled finally", "unhandled failure");
    }

    @Test
    void timeoutRejectsAtItsLimitAndLeavesTheWorkRunning() {
        assertThat(trace.of(() -> {
                    Promise<Void> work = delay(50);
                    trace.stampOutcome(() -> await(work.timeout(10)));
                    trace.stampOutcome(() -> await(work.timeout(ofHours(1))));
                    Phases.exit(trace.stamps("exit"));
                }))
                .containsExactly("DeadlineException@10", "returned@50", "exit@50");
    }

    @Test
    void aChainOfAMillionThensOverflowsNoStack() {
        int last = EventLoop.run(() -> {
            Promise<Integer> chain = delay(1).then(_ -> 0);
            for (int i = 0; i < 1_000_000; i++) {
                chain = chain.then(n -> n + 1);
            }
            return await(chain);
        });

        assertThat(last).isEqualTo(1_000_000);
    }

    @Test
    void aMillionNestedComposesOverflowNoStack() {
        int last = EventLoop.run(() -> await(countFrom(0)));

        assertThat(last).isEqualTo(1_000_000);
    }

    private static Promise<Integer> countFrom(int n) {
        return n == 1_000_000 ? Promise.resolve(n) : Promise.resolve(n + 1).thenCompose(PromiseTest::countFrom);
    }
}

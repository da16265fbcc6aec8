package dev.loomloop.core.promises;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.core.support.Elsewhere.onAnotherThread;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.Phases;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class CompletionStageTest {
    private final Trace trace = new Trace();
    private final IOException failure = new IOException("failure");

    @Test
    void aStageKeepsTheLoopAliveAndCompletesInPoll() {
        EventLoop.run(() -> {
            var stage = new CompletableFuture<String>();
            Promise.from(stage).thenAccept(value -> trace.log(value + " in " + Phases.current()));
            CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS).execute(() -> stage.complete("value"));
        });

        assertThat(trace.lines()).containsExactly("value in POLL");
    }

    @Test
    void completionExceptionIsUnwrapped() {
        var wrapped = CompletableFuture.<String>failedFuture(failure).thenApply(value -> value);

        assertThatThrownBy(() -> EventLoop.run(() -> await(wrapped))).isSameAs(failure);
    }

    @Test
    void aMinimalStageIsEnough() {
        String value = EventLoop.run(() -> await(CompletableFuture.completedStage("value")));

        assertThat(value).isEqualTo("value");
    }

    @Test
    void aTimeoutAroundAStageThatNeverCompletesLetsTheLoopEnd() {
        var stage = new CompletableFuture<String>();

        assertThat(trace.of(() -> {
                    trace.stampOutcome(() -> withTimeout(ofSeconds(1), () -> await(stage)));
                    trace.stampOutcome(
                            () -> await(Promise.from(stage).then(value -> value).timeout(1_000)));
                    await(Promise.race(List.of(Promise.<Void>fromCallback(_ -> {}), delay(1))));
                }))
                .containsExactly("DeadlineException@1000", "DeadlineException@2000");
        assertThat(stage).isNotDone();
    }

    @Test
    void aNewWaiterMakesAnAbandonedStageKeepTheLoopAliveAgain() {
        String value = EventLoop.run(() -> {
            var stage = new CompletableFuture<String>();
            Promise<String> promise = Promise.from(stage).then(text -> text + "!");
            await(promise.timeout(1).recover(_ -> ""));
            stage.completeOnTimeout("late", 30, TimeUnit.MILLISECONDS);
            return await(promise);
        });

        assertThat(value).isEqualTo("late!");
    }

    @Test
    void aFutureTakesOverTheRejection() {
        var future = new AtomicReference<CompletableFuture<Object>>();

        assertThat(trace.of(() -> future.set(Promise.reject(failure).toCompletableFuture())))
                .isEmpty();
        assertThat(future.get().exceptionNow()).isSameAs(failure);
    }

    @Test
    void anyThreadMayAskForAFutureEvenAfterTheLoopHasEnded() throws Exception {
        var settled = new AtomicReference<Promise<String>>();
        var pending = new AtomicReference<Promise<String>>();
        try (var loop = EventLoop.start()) {
            loop.submit(() -> {
                        settled.set(delay(5).then(_ -> "value"));
                        pending.set(Trace.never());
                    })
                    .get();
            assertThat(settled.get().toCompletableFuture().get()).isEqualTo("value");
        }

        assertThat(settled.get().toCompletableFuture().get()).isEqualTo("value");
        assertThatThrownBy(pending.get().toCompletableFuture()::get).isInstanceOf(ExecutionException.class);
    }

    @Test
    void cancellingAFutureLeavesThePromiseAlone() {
        assertThat(trace.of(() -> {
                    Promise<String> promise = delay(5).then(_ -> "value");
                    promise.toCompletableFuture().cancel(true);
                    trace.log(await(promise));
                }))
                .containsExactly("value");
    }

    @Test
    void aCallbackSettlesOnceFromAnyThread() throws Exception {
        assertThat(trace.of(() -> {
                    trace.log(await(Promise.<String>fromCallback(callback -> onAnotherThread(() -> {
                        callback.done(null, "first");
                        callback.done(null, "second");
                    }))));
                    trace.stampOutcome(() -> await(Promise.fromCallback(callback -> callback.done(failure, null))));
                    onAnotherThread(() -> {});
                }))
                .containsExactly("first", "IOException@0");
    }

    @Test
    void cancellingAStageAfterItsAwaitTimedOutIsNoError() {
        var stage = new CompletableFuture<String>();

        assertThat(trace.of(() -> {
                    trace.stampOutcome(() -> withTimeout(ofMillis(5), () -> await(stage)));
                    stage.cancel(true);
                }))
                .containsExactly("DeadlineException@5");
    }
}

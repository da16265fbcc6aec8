package dev.loomloop.core.lifecycle;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.compute;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.withTimeout;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.Deferred;
import dev.loomloop.api.Phases;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import dev.loomloop.core.support.Trace;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** What keeps a loop alive, and what holds back a virtual clock. */
class LivenessTest {
    private final Trace trace = new Trace();

    private static void soonOnAnotherThread(Runnable task) {
        CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS).execute(task);
    }

    @Test
    void aPendingPromiseKeepsNothingAlive() {
        assertThat(trace.of(() -> Trace.never().andFinally(trace.logs("settled"))))
                .isEmpty();
    }

    @Test
    void aRefdDeferredWaitsForAnotherThread() {
        assertThat(trace.of(() -> {
                    Deferred<String> deferred = Promise.<String>withResolvers().ref();
                    soonOnAnotherThread(() -> deferred.resolve("value"));
                    trace.log(await(deferred.promise()) + " in " + Phases.current());
                }))
                .containsExactly("value in POLL");
    }

    @Test
    void aCallbackIsWaitedForUntilItsLastWaiterHasLeft() {
        assertThat(trace.of(() -> {
                    Promise<String> shared =
                            Promise.fromCallback(callback -> soonOnAnotherThread(() -> callback.done(null, "value")));
                    async(() -> catchThrowable(() -> withTimeout(ofMillis(1), () -> await(shared))));
                    trace.log(await(shared));
                }))
                .containsExactly("value");
    }

    @Test
    void offloadAndComputeHoldBackAVirtualClock() {
        assertThat(trace.of(() -> {
                    setTimeout(trace.stamps("timer"), 1);
                    await(offload(() -> Thread.sleep(10)));
                    await(compute(() -> Thread.sleep(10)));
                    trace.stamp("work");
                }))
                .containsExactly("work@0", "timer@1");
    }

    @Test
    void aVirtualClockJumpsOnlyWhenTheLoopIsIdle() {
        assertThat(trace.of(() -> {
                    setTimeout(trace.stamps("timer"), ofDays(1));
                    for (int i = 0; i < 100; i++) {
                        await(immediate());
                    }
                    trace.stamp("busy");
                }))
                .containsExactly("busy@0", "timer@86400000");
    }

    @Test
    void advancingAVirtualClockFromAnotherThreadWakesTheLoop() throws Exception {
        var release = new CountDownLatch(1);
        EventLoop.Builder builder = trace.builder();
        builder.run(() -> {
            setTimeout(release::countDown, 100);
            soonOnAnotherThread(() -> trace.busy(100));
            blocking(() -> release.await());
            trace.stamp("released");
        });

        assertThat(trace.lines()).containsExactly("released@100");
    }

    @Test
    void aVirtualClockCannotGoBack() {
        assertThatIllegalArgumentException().isThrownBy(() -> new VirtualClock().advance(ofMillis(-1)));
    }
}

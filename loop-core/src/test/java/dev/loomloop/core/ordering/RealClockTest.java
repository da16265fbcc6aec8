package dev.loomloop.core.ordering;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.compute;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setTimeout;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Trace;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Well-known programs, on the real clock. They assert only orders that a slow machine cannot change. */
class RealClockTest {
    private static final long TIMER_MILLIS = 300;

    private final Trace trace = new Trace();
    private final long start = System.nanoTime();
    private volatile boolean timerFired;

    @Test
    void scriptThenTickThenPromisesThenTimeout() {
        EventLoop.run(() -> {
            trace.log("script start");
            setTimeout(trace.logs("setTimeout"), 0);
            Promise.resolve(null).thenAccept(_ -> trace.log("promise1")).thenAccept(_ -> trace.log("promise2"));
            nextTick(trace.logs("nextTick"));
            trace.log("script end");
        });

        assertThat(trace.lines())
                .containsExactly("script start", "script end", "nextTick", "promise1", "promise2", "setTimeout");
    }

    @Test
    void fromPollTheOrderIsTickImmediateTimeout() {
        for (int i = 0; i < 50; i++) {
            var round = new Trace();
            EventLoop.run(() -> {
                offload(() -> 1).thenAccept(_ -> {
                    setTimeout(round.logs("timeout"), 0);
                    setImmediate(round.logs("immediate"));
                    nextTick(round.logs("tick"));
                });
            });

            assertThat(round.lines()).containsExactly("tick", "immediate", "timeout");
        }
    }

    @Test
    void aCpuLoopInABodyDelaysATimer() {
        assertThat(besideATimer(() -> async(() -> {
                    while (!timerIsLongOverdue()) {
                        Thread.onSpinWait();
                    }
                    trace.log("work");
                })))
                .containsExactly("work", "timer");
    }

    @Test
    void aTickThatRequeuesItselfDelaysATimer() {
        assertThat(besideATimer(this::tickUntilOverdue)).containsExactly("work", "timer");
    }

    @Test
    void workThroughImmediatesLetsTheTimerIn() {
        assertThat(besideATimer(this::turnUntilFired)).containsExactly("timer", "work");
    }

    @Test
    void workThroughComputeLetsTheTimerIn() {
        assertThat(besideATimer(() -> compute(() -> {
                            while (!timerFired) {
                                Thread.onSpinWait();
                            }
                        })
                        .andFinally(trace.logs("work"))))
                .containsExactly("timer", "work");
    }

    private List<String> besideATimer(Runnable work) {
        EventLoop.run(() -> {
            setTimeout(
                    () -> {
                        trace.log("timer");
                        timerFired = true;
                    },
                    TIMER_MILLIS);
            work.run();
        });
        return trace.lines();
    }

    private boolean timerIsLongOverdue() {
        return System.nanoTime() - start > ofMillis(TIMER_MILLIS + 100).toNanos();
    }

    private void tickUntilOverdue() {
        nextTick(timerIsLongOverdue() ? trace.logs("work") : this::tickUntilOverdue);
    }

    private void turnUntilFired() {
        setImmediate(timerFired ? trace.logs("work") : this::turnUntilFired);
    }
}

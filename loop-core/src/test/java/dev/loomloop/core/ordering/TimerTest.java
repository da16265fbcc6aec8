package dev.loomloop.core.ordering;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setInterval;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.sleep;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Handle;
import dev.loomloop.api.TimerHandle;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import dev.loomloop.core.support.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class TimerTest {
    private final Trace trace = new Trace();

    @Test
    void delaysUnderOneMillisecondShareOneQueue() {
        assertThat(trace.of(() -> {
                    setTimeout(trace.stamps("one"), 1);
                    setTimeout(trace.stamps("zero"), 0);
                    setTimeout(trace.stamps("negative"), Long.MIN_VALUE);
                    setTimeout(trace.stamps("nano"), ofNanos(1));
                }))
                .containsExactly("one@1", "zero@1", "negative@1", "nano@1");
    }

    @Test
    void aFractionIsRoundedUp() {
        assertThat(trace.of(() -> setTimeout(trace.stamps("t"), ofNanos(2_000_001))))
                .containsExactly("t@3");
    }

    @Test
    void aDelayBeyondNodesLimitIsHonoured() {
        assertThat(trace.of(() -> setTimeout(trace.stamps("t"), 1L << 33))).containsExactly("t@" + (1L << 33));
    }

    @Test
    void theLongestDelaysDoNotOverflowIntoThePast() throws Exception {
        EventLoop.run(() -> {
            try (var _ = setTimeout(trace.logs("millis"), Long.MAX_VALUE);
                    var _ = setInterval(trace.logs("duration"), ofSeconds(Long.MAX_VALUE))) {
                sleep(3);
                blocking(() -> Thread.sleep(5));
            }
        });

        assertThat(trace.lines()).isEmpty();
    }

    @Test
    void theDelayCountsFromTheCall() {
        assertThat(trace.of(() -> {
                    trace.busy(7);
                    setTimeout(trace.stamps("t"), 10);
                }))
                .containsExactly("t@17");
    }

    @Test
    void aLateLoopRunsTimersOfOneDurationTogether() {
        assertThat(trace.of(() -> {
                    setTimeout(trace.logs("A"), 10);
                    setTimeout(trace.logs("B"), 15);
                    trace.busy(8);
                    setTimeout(trace.logs("C"), 10);
                    trace.busy(30);
                }))
                .containsExactly("A", "C", "B");
    }

    @Test
    void aTickCanCancelTheNextDueTimer() {
        assertThat(trace.of(() -> {
                    var second = new AtomicReference<Handle>();
                    setTimeout(() -> nextTick(() -> second.get().cancel()), 5);
                    second.set(setTimeout(trace.logs("second"), 5));
                    setTimeout(trace.logs("third"), 5);
                }))
                .containsExactly("third");
    }

    @Test
    void anIntervalCountsFromItsCallbacksStartAndDoesNotCatchUp() {
        assertThat(trace.of(() -> {
                    try (var _ = setInterval(
                            () -> {
                                trace.stamp("beat");
                                trace.busy(trace.lines().size() == 2 ? 50 : 0);
                            },
                            20)) {
                        sleep(115);
                    }
                }))
                .containsExactly("beat@20", "beat@40", "beat@90", "beat@110");
    }

    @Test
    void aThrowingIntervalContinues() {
        assertThat(trace.of(() -> setTimeout(setInterval(Trace.failsWith("beat"), 10)::cancel, 25)))
                .containsExactly("uncaught beat", "uncaught beat");
    }

    @Test
    void refreshPostponesATimerAndRevivesAFiredOneButNeverACancelledOne() {
        assertThat(trace.of(() -> {
                    TimerHandle timer = setTimeout(trace.stamps("t"), 10);
                    sleep(4);
                    timer.refresh();
                    sleep(16);
                    timer.refresh();
                    sleep(20);
                    timer.cancel();
                    timer.refresh();
                }))
                .containsExactly("t@14", "t@30");
    }

    @Test
    void anUnrefdTimerFiresOnlyWhileSomethingElseKeepsTheLoopAlive() {
        assertThat(trace.of(() -> {
                    setTimeout(trace.stamps("ref"), 10);
                    setTimeout(trace.stamps("before"), 5).unref();
                    setTimeout(trace.stamps("last turn"), 10).unref();
                    setTimeout(trace.stamps("after"), 11).unref();
                }))
                .containsExactly("before@5", "ref@10", "last turn@10");
    }

    @Test
    void refUnrefAndCancelAreIdempotent() {
        assertThat(trace.of(() -> {
                    TimerHandle timer = setTimeout(trace.stamps("kept"), 10);
                    trace.log(timer.hasRef());
                    trace.log(timer.unref().unref().hasRef());
                    trace.log(timer.ref().ref().hasRef());
                    for (Handle handle : List.of(setTimeout(trace.logs("t"), 1), setImmediate(trace.logs("i")))) {
                        handle.cancel();
                        handle.cancel();
                        handle.unref().ref().unref();
                    }
                }))
                .containsExactly("true", "false", "true", "kept@10");
    }

    @Test
    void anUnrefdImmediateWaitsForWhateverWakesTheLoop() {
        assertThat(trace.of(() -> {
                    setImmediate(trace.stamps("immediate")).unref();
                    setTimeout(trace.stamps("timer"), 40);
                }))
                .containsExactly("immediate@40", "timer@40");
    }

    @Test
    void anUnrefdImmediateAloneNeverRuns() {
        assertThat(trace.of(() -> setImmediate(trace.logs("immediate")).unref()))
                .isEmpty();
    }

    @Test
    void aTimerNeverFiresEarlyOnTheRealClock() {
        var margins = new ArrayList<Long>();
        EventLoop.run(() -> {
            for (int i = 0; i < 500; i++) {
                long millis = 1L + i % 5;
                long due = System.nanoTime() + ofMillis(millis).toNanos();
                setTimeout(() -> margins.add(System.nanoTime() - due), millis);
                LockSupport.parkNanos(1_000);
                await(immediate());
            }
        });

        assertThat(margins).hasSize(500).allMatch(nanos -> nanos >= 0);
    }

    @Test
    void anIntervalThatRunsJustAfterAWholeMillisecondKeepsItsPeriod() {
        var time = new VirtualClock();
        var runs = new ArrayList<Duration>();
        EventLoop.builder().clock(time).run(() -> {
            setTimeout(() -> time.advance(Duration.ofNanos(100_000)), 10);
            setTimeout(setInterval(() -> runs.add(time.elapsed()), 10)::cancel, 35);
        });
        assertThat(runs).extracting(run -> run.toNanos() / 100_000).containsExactly(101L, 201L, 301L);
    }
}

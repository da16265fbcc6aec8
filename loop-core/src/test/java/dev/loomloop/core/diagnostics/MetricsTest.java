package dev.loomloop.core.diagnostics;

import static dev.loomloop.api.Async.*;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;

import dev.loomloop.api.Phase;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.LoopMetrics;
import dev.loomloop.core.VirtualClock;
import dev.loomloop.core.support.Eventually;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private static void awaitIdle(EventLoop loop) {
        Eventually.holds("the loop sleeps", () -> loop.dump().contains(" is idle"));
    }

    @Test
    void countsQueuesHandlesAndBodies() {
        LoopMetrics metrics = EventLoop.builder().clock(new VirtualClock()).run(() -> {
            EventLoop.current().execute(() -> {});
            for (int i = 0; i < 2; i++) {
                nextTick(() -> {});
                async(() -> sleep(5));
            }
            for (int i = 0; i < 4; i++) {
                queueMicrotask(() -> {});
                setTimeout(() -> {}, 5).unref();
            }
            setImmediate(() -> {});
            LoopMetrics before = EventLoop.current().metrics();
            offload(() -> {});
            assertThat(EventLoop.current().metrics().operations()).isOne();
            return before;
        });

        assertThat(metrics)
                .returns(1, LoopMetrics::queuedTasks)
                .returns(2, LoopMetrics::queuedTicks)
                .returns(4, LoopMetrics::queuedMicrotasks)
                .returns(3, LoopMetrics::bodies)
                .returns(6, LoopMetrics::timers)
                .returns(1, LoopMetrics::immediates)
                .returns(0, LoopMetrics::operations);
        assertThat(metrics.keptAliveBy()).containsOnly(entry("timer", 2), entry("immediate", 1));
        assertThat(metrics.phaseTimes()).isEmpty();
        assertThat(metrics.delay().max()).isZero();
    }

    @Test
    void utilizationIsOneWhileHeldAndZeroWhileAsleep() throws Exception {
        try (var loop = EventLoop.start()) {
            LoopMetrics held = loop.submit(() -> over(loop, 20)).get();
            assertThat(held.utilization()).isOne();
            assertThat(held.uptime()).isGreaterThanOrEqualTo(ofMillis(20));

            awaitIdle(loop);
            assertThat(over(loop, 200).utilization()).isLessThan(0.5);
        }
    }

    private static LoopMetrics over(EventLoop loop, long millis) throws InterruptedException {
        LoopMetrics start = loop.metrics();
        Thread.sleep(millis);
        return loop.metrics().since(start);
    }

    @Test
    void timingChargesAStallToItsPhaseAndToTheDelay() throws Exception {
        try (var loop = EventLoop.builder().timing(true).start()) {
            loop.submit(() -> {
                        await(immediate());
                        Thread.sleep(50);
                        await(immediate());
                    })
                    .get();
            awaitIdle(loop);
            LoopMetrics stalled = loop.metrics();

            assertThat(stalled.phaseTimes().get(Phase.CHECK)).isBetween(ofMillis(50), stalled.uptime());
            assertThat(stalled.delay().max())
                    .isBetween(ofMillis(50), stalled.uptime().multipliedBy(9).dividedBy(8));

            // The sleep counts although it has not ended.
            Eventually.holds(
                    "idle time is the median",
                    () -> loop.metrics().delay().percentile(50).isZero());
            LoopMetrics later = loop.metrics().since(stalled);
            assertThat(later.delay().max()).isZero();
            assertThat(later.phaseTimes().values()).allMatch(Duration::isZero);
            assertThatIllegalArgumentException().isThrownBy(() -> later.delay().percentile(101));
        }
    }
}

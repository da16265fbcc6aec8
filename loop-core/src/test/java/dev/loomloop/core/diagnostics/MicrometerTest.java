package dev.loomloop.core.diagnostics;

import static dev.loomloop.api.Async.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.core.EventLoop;
import dev.loomloop.core.Stepper;
import dev.loomloop.core.VirtualClock;
import dev.loomloop.core.micrometer.LoopMeters;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MicrometerTest {
    private final MockClock clock = new MockClock();
    private final SimpleMeterRegistry registry = new SimpleMeterRegistry(SimpleConfig.DEFAULT, clock);

    @AutoClose
    private final Stepper stepper =
            EventLoop.builder().name("orders").timing(true).startStepped(new VirtualClock());

    private double gauge(String name, String... tags) {
        return registry.get(name).tag("loop", "orders").tags(tags).gauge().value();
    }

    @Test
    void gaugesFollowTheLoopAndSurviveACollection() {
        new LoopMeters(stepper.loop(), Tags.of("shard", "3")).bindTo(registry);
        System.gc();
        stepper.loop().submit(() -> sleep(10));
        assertThat(gauge("loomloop.queued", "queue", "tasks", "shard", "3")).isOne();

        stepper.runUntilIdle();
        clock.add(Duration.ofSeconds(1));
        assertThat(gauge("loomloop.queued", "queue", "tasks")).isZero();
        assertThat(gauge("loomloop.bodies")).isOne();
        assertThat(gauge("loomloop.handles", "kind", "timer")).isOne();
        assertThat(gauge("loomloop.utilization")).isPositive().isLessThanOrEqualTo(1);
    }

    @Test
    void aStallStaysInTheDelayForAMinuteAndInTheCounterForGood() {
        new LoopMeters(stepper.loop()).bindTo(registry);
        stepper.loop().execute(() -> setImmediate(() -> Thread.sleep(50)));
        stepper.runUntilIdle();
        stepper.turn();

        clock.add(Duration.ofSeconds(60));
        assertThat(gauge("loomloop.delay", "quantile", "1.0")).isGreaterThanOrEqualTo(0.05);
        clock.add(Duration.ofSeconds(60));
        assertThat(gauge("loomloop.delay", "quantile", "1.0")).isZero();
        assertThat(registry.get("loomloop.phase")
                        .tag("phase", "check")
                        .functionCounter()
                        .count())
                .isGreaterThanOrEqualTo(0.05);
    }

    @Test
    void anUntimedLoopHasNoDelayAndItsMetersEndWithIt() {
        try (var loop = EventLoop.start()) {
            new LoopMeters(loop).bindTo(registry);
            assertThat(registry.getMeters())
                    .extracting(meter -> meter.getId().getName())
                    .contains("loomloop.idle")
                    .doesNotContain("loomloop.delay", "loomloop.phase");
        }
        assertThat(registry.getMeters()).isEmpty();
    }
}

package dev.loomloop.core.micrometer;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Phase;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.LoopMetrics;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Publishes a loop's {@link LoopMetrics} under {@code loomloop.*}, tagged with its name as {@code loop}, until it ends.
 * The delay and the time per phase need {@link EventLoop.Builder#timing}. Safe from any thread.
 *
 * <p>Micrometer is an optional dependency, which an application that uses this class must declare itself.
 */
@SuppressWarnings("exports") // A transitive requirement would force Micrometer on everybody's compiler.
public final class LoopMeters implements MeterBinder {
    private static final List<Double> QUANTILES = List.of(0.5, 0.9, 0.99, 1.0);

    private final EventLoop loop;
    private final Tags tags;

    /** The meters of the loop. */
    public LoopMeters(EventLoop loop) {
        this(loop, Tags.empty());
    }

    /** The meters of the loop, with more tags. */
    public LoopMeters(EventLoop loop, Iterable<Tag> tags) {
        this.loop = requireNonNull(loop, "loop");
        this.tags = Tags.of("loop", loop.toString()).and(requireNonNull(tags, "tags"));
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Binding binding = new Binding(requireNonNull(registry, "registry"));
        binding.addAll();
        loop.engine().onEnd(_ -> binding.meters.forEach(registry::remove));
    }

    private static double seconds(Duration duration) {
        return duration.toNanos() / 1e9;
    }

    /** Meters hold the readings weakly. The loop holds this, and so them, through its end listener. */
    private final class Binding {
        final List<Meter> meters = new ArrayList<>();
        private final MeterRegistry registry;
        private final Readings readings;

        Binding(MeterRegistry registry) {
            this.registry = registry;
            this.readings = new Readings(loop, registry.config().clock());
        }

        void addAll() {
            gauge("utilization", "The recent share of time that the loop was busy", tags, LoopMetrics::utilization);
            gauge("bodies", "Async bodies that have started and not ended", tags, LoopMetrics::bodies);
            queue("tasks", LoopMetrics::queuedTasks);
            queue("ticks", LoopMetrics::queuedTicks);
            queue("microtasks", LoopMetrics::queuedMicrotasks);
            handles("timer", LoopMetrics::timers);
            handles("immediate", LoopMetrics::immediates);
            handles("operation", LoopMetrics::operations);
            time("idle", "Time spent waiting for work", tags, LoopMetrics::idle);
            Set<Phase> timed = loop.metrics().phaseTimes().keySet();
            timed.forEach(this::phase);
            if (!timed.isEmpty()) {
                QUANTILES.forEach(this::delay);
            }
        }

        private void queue(String queue, ToDoubleFunction<LoopMetrics> depth) {
            gauge("queued", "Callbacks that are ready to run", tags.and("queue", queue), depth);
        }

        private void handles(String kind, ToDoubleFunction<LoopMetrics> count) {
            gauge("handles", "Active handles", tags.and("kind", kind), count);
        }

        private void phase(Phase phase) {
            time(
                    "phase",
                    "Busy time",
                    tags.and("phase", phase.name().toLowerCase(Locale.ROOT)),
                    metrics -> metrics.phaseTimes().getOrDefault(phase, Duration.ZERO));
        }

        private void delay(double quantile) {
            meters.add(Gauge.builder(
                            "loomloop.delay",
                            readings,
                            r -> seconds(r.recent().delay().percentile(100 * quantile)))
                    .description("How long outside work could recently have had to wait")
                    .baseUnit("seconds")
                    .tags(tags.and("quantile", Double.toString(quantile)))
                    .register(registry));
        }

        private void gauge(String name, String description, Tags all, ToDoubleFunction<LoopMetrics> value) {
            meters.add(Gauge.builder("loomloop." + name, readings, r -> value.applyAsDouble(r.recent()))
                    .description(description)
                    .tags(all)
                    .register(registry));
        }

        private void time(String name, String description, Tags all, Function<LoopMetrics, Duration> value) {
            meters.add(FunctionCounter.builder("loomloop." + name, readings, r -> seconds(value.apply(r.total())))
                    .description(description)
                    .baseUnit("seconds")
                    .tags(all)
                    .register(registry));
        }
    }
}

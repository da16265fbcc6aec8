package dev.loomloop.core.micrometer;

import dev.loomloop.core.EventLoop;
import dev.loomloop.core.LoopMetrics;
import io.micrometer.core.instrument.Clock;
import java.util.concurrent.TimeUnit;

/** A loop's snapshots, as one registry sees them. Guarded by this object's monitor. */
final class Readings {
    /** The meters of one scrape share a snapshot, so that they agree. */
    private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** Recent times go back at least this far, so that a scrape once a minute misses no stall. */
    private static final long WINDOW_NANOS = TimeUnit.MINUTES.toNanos(1);

    private record Reading(LoopMetrics metrics, long nanos) {}

    private final EventLoop loop;
    private final Clock clock;
    private Reading windowStart;
    private Reading nextWindowStart;
    private Reading latest;

    Readings(EventLoop loop, Clock clock) {
        this.loop = loop;
        this.clock = clock;
        latest = new Reading(loop.metrics(), clock.monotonicTime() - FRESH_NANOS);
        windowStart = latest;
        nextWindowStart = latest;
    }

    /** With the times since the loop started. */
    synchronized LoopMetrics total() {
        long now = clock.monotonicTime();
        if (now - latest.nanos() >= FRESH_NANOS) {
            latest = new Reading(loop.metrics(), now);
            if (now - nextWindowStart.nanos() >= WINDOW_NANOS) {
                windowStart = nextWindowStart;
                nextWindowStart = latest;
            }
        }
        return latest.metrics();
    }

    /** With the times of the last minute or two. */
    synchronized LoopMetrics recent() {
        return total().since(windowStart.metrics());
    }
}

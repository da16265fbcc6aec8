package dev.loomloop.core;

import static java.util.Objects.requireNonNull;

import dev.loomloop.core.timer.VirtualTime;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/**
 * Time that moves only when told to, or when its loop is idle: then it jumps to the next timer. File operations,
 * {@code offload}, {@code compute} and workers hold it back while they are in flight; a future or a Mono does not.
 * Safe from any thread.
 */
public final class VirtualClock {
    final VirtualTime time = new VirtualTime();

    /** A clock at zero. */
    public VirtualClock() {}

    /**
     * Moves time on, as if the caller had been busy that long. Timers that fall due run in the next timers phase.
     *
     * @throws IllegalArgumentException if the duration is negative
     */
    public void advance(Duration duration) {
        if (requireNonNull(duration, "duration").isNegative()) {
            throw new IllegalArgumentException("A clock cannot go back: " + duration);
        }
        time.advance(duration);
    }

    /** This clock as a source of instants, starting at the epoch. */
    public InstantSource instantSource() {
        return instantSource(Instant.EPOCH);
    }

    /** This clock as a source of instants, for which zero elapsed time is the given one. */
    public InstantSource instantSource(Instant start) {
        requireNonNull(start, "start");
        return () -> start.plus(elapsed());
    }

    /** How far time has moved. */
    public Duration elapsed() {
        return time.elapsed();
    }
}

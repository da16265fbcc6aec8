package dev.loomloop.api;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Timers count whole milliseconds. */
final class Durations {
    private Durations() {}

    /** Rounds up, so that nothing fires early, and saturates. */
    static long ceilMillis(Duration duration) {
        long millis = TimeUnit.MILLISECONDS.convert(requireNonNull(duration, "duration"));
        return millis < Long.MAX_VALUE && duration.toNanosPart() % 1_000_000 != 0 ? millis + 1 : millis;
    }
}

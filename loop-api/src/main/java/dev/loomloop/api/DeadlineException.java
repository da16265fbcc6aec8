package dev.loomloop.api;

import java.time.Duration;

/** A time limit ran out. */
public final class DeadlineException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Duration limit;

    /** For the limit that ran out. */
    public DeadlineException(Duration limit) {
        super("Timed out after " + Durations.ceilMillis(limit) + " ms");
        this.limit = limit;
    }

    /** The limit that ran out. */
    public Duration limit() {
        return limit;
    }
}

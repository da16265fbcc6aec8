package dev.loomloop.api.task;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Async;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Lets a long computation on the loop's own state share the loop. Make one before the work, and call
 * {@link #giveWayIfUsedUp} every microsecond or more of it. It reads the loop's clock, so a virtual clock uses a slice
 * up only when advanced. It belongs to the loop that made it.
 */
public final class TimeSlice {
    private static final Duration DEFAULT_LENGTH = Duration.ofMillis(2);

    private final Engine engine = Engine.current();
    private final long lengthNanos;
    private long startNanos = engine.nanoTime();

    /** Starts a slice of 2 ms. */
    public TimeSlice() {
        this(DEFAULT_LENGTH);
    }

    /**
     * Starts a slice of the given length. A timer can be late by two of them.
     *
     * @throws IllegalArgumentException if the length is negative
     */
    public TimeSlice(Duration length) {
        if (requireNonNull(length, "length").isNegative()) {
            throw new IllegalArgumentException("The length must not be negative: " + length);
        }
        lengthNanos = TimeUnit.NANOSECONDS.convert(length);
    }

    /**
     * If the slice is used up, waits for the next check phase and starts a new one.
     *
     * @return whether it gave way, in which case other code may have changed the loop's state
     * @throws AbortException if the calling body is aborted
     */
    public boolean giveWayIfUsedUp() {
        AsyncBody body = AsyncBody.current("giveWayIfUsedUp");
        engine.checkCurrent("This time slice");
        body.checkAbort();
        if (engine.nanoTime() - startNanos < lengthNanos) {
            return false;
        }
        Async.await(Async.immediate());
        startNanos = engine.nanoTime();
        return true;
    }
}

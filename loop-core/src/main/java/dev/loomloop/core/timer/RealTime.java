package dev.loomloop.core.timer;

import java.util.concurrent.TimeUnit;

/** The JVM's monotonic clock. */
public final class RealTime implements LoopClock {
    private static final long NANOS_PER_MILLI = 1_000_000;

    /** Keeps readings positive, which {@code System.nanoTime} does not promise. */
    private static final long ORIGIN = System.nanoTime();

    @Override
    public long nanoTime() {
        return System.nanoTime() - ORIGIN;
    }

    @Override
    public long micros() {
        return TimeUnit.NANOSECONDS.toMicros(nanoTime());
    }

    @Override
    public long ceilMillis() {
        return (nanoTime() + NANOS_PER_MILLI - 1) / NANOS_PER_MILLI;
    }
}

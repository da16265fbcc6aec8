package dev.loomloop.core.timer;

/** The time that timers run on. Safe from any thread. */
public sealed interface LoopClock permits RealTime, VirtualTime {
    long nanoTime();

    /** Whole microseconds that have passed. */
    long micros();

    /** Where a delay that starts now counts from, so that it never ends early. */
    long ceilMillis();
}

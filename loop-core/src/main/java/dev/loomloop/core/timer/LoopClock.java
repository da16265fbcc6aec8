package dev.loomloop.core.timer;

/** The time that timers run on. Safe from any thread. */
public sealed interface LoopClock permits RealTime, VirtualTime {
    long nanoTime();

    /** Whole milliseconds that have passed. */
    long floorMillis();

    /** Where a delay that starts now counts from, so that it never ends early. */
    long ceilMillis();
}

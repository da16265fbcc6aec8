package dev.loomloop.stress.races;

import java.util.concurrent.atomic.AtomicInteger;

/** Keeps two threads on the same step while both are running. Neither waits long for the other. */
final class Lockstep {
    private static final long PATIENCE_NANOS = 10_000;

    private final AtomicInteger arrivals = new AtomicInteger();

    /** Each thread calls it with 0, 1, 2 and so on. */
    void meet(int step) {
        long start = System.nanoTime();
        arrivals.incrementAndGet();
        while (arrivals.get() < 2 * (step + 1) && System.nanoTime() - start < PATIENCE_NANOS) {
            Thread.onSpinWait();
        }
    }
}

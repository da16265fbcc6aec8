package dev.loomloop.stress.races;

import java.util.concurrent.atomic.AtomicInteger;

/** Keeps two threads on the same step while both are running. Neither waits long for the other. */
final class Lockstep {
    /** A count, because reading the clock would let the two go at moments further apart than a race is long. */
    private static final int MAX_SPINS = 1_000;

    private final AtomicInteger arrivals = new AtomicInteger();

    /** Each thread calls it with 0, 1, 2 and so on. */
    void meet(int step) {
        arrivals.incrementAndGet();
        for (int spins = 0; spins < MAX_SPINS && arrivals.get() < 2 * (step + 1); spins++) {
            Thread.onSpinWait();
        }
    }
}

package dev.loomloop.stress.races;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** Keeps two threads on the same step while both are running. Neither waits long for the other. */
final class Lockstep {
    /** A count, because reading the clock would let the two go at moments further apart than a race is long. */
    private static final int MAX_SPINS = 1_000;

    private final AtomicInteger arrivals = new AtomicInteger();

    /** Takes the steps on this thread, each as a body of the shared loop takes its own. That may not have ended on return. */
    static void againstBody(int steps, IntConsumer here, IntConsumer inBody) {
        Lockstep lockstep = new Lockstep();
        var _ = Arena.LOOP.submit(() -> lockstep.take(steps, inBody));
        boolean _ = Arena.holdsSoon(() -> lockstep.arrivals.get() > 0);
        lockstep.take(steps, here);
    }

    private void take(int steps, IntConsumer step) {
        for (int i = 0; i < steps; i++) {
            meet(i);
            step.accept(i);
        }
    }

    /** Each thread calls it with 0, 1, 2 and so on. */
    void meet(int step) {
        arrivals.incrementAndGet();
        for (int spins = 0; spins < MAX_SPINS && arrivals.get() < 2 * (step + 1); spins++) {
            Thread.onSpinWait();
        }
    }
}

package dev.loomloop.core.fiber;

import java.util.concurrent.locks.LockSupport;

/**
 * Counts the pieces of code that a loop runs. Owned by the loop; the count may be sampled from any thread.
 *
 * <p>On the JDK's shared carriers it also lets other virtual threads in about once a millisecond. That takes a real
 * park, because {@code Thread.yield} picks the same thread again.
 */
public final class Pulse {
    private static final long BREATH_NANOS = 1_000_000;

    /** While beats are this close together, the clock is read ever less often, down to once per maximum mask. */
    private static final long QUICK_NANOS = 100_000;

    private static final int MAX_MASK = 255;

    private final boolean sharesCarriers;
    private int beats;
    private int mask;
    private long lookedNanos;
    private long breathedNanos = System.nanoTime();

    Pulse(boolean sharesCarriers) {
        this.sharesCarriers = sharesCarriers;
        this.mask = sharesCarriers ? 0 : -1;
    }

    public int beats() {
        return beats;
    }

    public void beat() {
        if ((++beats & mask) == 0 && sharesCarriers) {
            breatheIfDue();
        }
    }

    /** The loop has just slept, which let the others in. */
    public void rested() {
        if (sharesCarriers) {
            breathedNanos = System.nanoTime();
        }
    }

    private void breatheIfDue() {
        long now = System.nanoTime();
        mask = now - lookedNanos < QUICK_NANOS ? Math.min(2 * mask + 1, MAX_MASK) : mask / 4;
        lookedNanos = now;
        if (now - breathedNanos >= BREATH_NANOS) {
            LockSupport.parkNanos(1);
            lookedNanos = breathedNanos = System.nanoTime();
        }
    }
}

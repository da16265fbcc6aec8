package dev.loomloop.core.util;

import java.util.function.BooleanSupplier;

/** Spins before a sleep only while that has been paying off. For one owner at a time. */
public final class SpinPolicy {
    private static final boolean MANY_CORES = Runtime.getRuntime().availableProcessors() > 1;

    /** So many spins in vain are forgiven. Each further one doubles the number of waits that go without. */
    private static final int FREE_MISSES = 2;

    private static final int MAX_DOUBLINGS = 6;
    private static final int LOOKS_PER_CLOCK_READING = 64;

    private int misses;
    private int skips;

    public boolean shouldTry() {
        if (skips > 0) {
            skips--;
            return false;
        }
        return MANY_CORES;
    }

    public void record(boolean paid) {
        misses = paid ? 0 : Math.min(misses + 1, FREE_MISSES + MAX_DOUBLINGS);
        skips = misses > FREE_MISSES ? 1 << (misses - FREE_MISSES) : 0;
    }

    /** Returns roughly how long it spun, which is less than the limit only if the condition came true. */
    public static long spin(BooleanSupplier condition, long limitNanos) {
        long start = System.nanoTime();
        long spent = 0;
        while (spent < limitNanos) {
            for (int i = 0; i < LOOKS_PER_CLOCK_READING; i++) {
                if (condition.getAsBoolean()) {
                    return spent;
                }
                Thread.onSpinWait();
            }
            spent = System.nanoTime() - start;
        }
        return spent;
    }
}

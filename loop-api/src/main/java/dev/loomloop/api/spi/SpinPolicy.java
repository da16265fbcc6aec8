package dev.loomloop.api.spi;

import java.util.function.BooleanSupplier;

/** Spins before a sleep only while that has been paying off. For one owner at a time. */
public final class SpinPolicy {
    private static final boolean MANY_CORES = Runtime.getRuntime().availableProcessors() > 1;

    /** So many spins in vain are forgiven. Each further one doubles the number of waits that go without. */
    private static final int FREE_MISSES = 2;

    private static final int MAX_DOUBLINGS = 6;
    private static final int LOOKS_PER_CLOCK_READING = 64;

    /** About the cost of a sleep and a wake-up, so that spinning at worst doubles it. */
    private static final long SLEEP_COST_NANOS = 20_000;

    private int misses;
    private int skips;

    /** One that begins by trying. */
    public SpinPolicy() {}

    /** Whether to spin this time. If so, {@link #record} how it went. */
    public boolean shouldTry() {
        if (skips > 0) {
            skips--;
            return false;
        }
        return MANY_CORES;
    }

    /** Notes whether the spin saved the sleep. */
    public void record(boolean paid) {
        misses = paid ? 0 : Math.min(misses + 1, FREE_MISSES + MAX_DOUBLINGS);
        skips = misses > FREE_MISSES ? 1 << (misses - FREE_MISSES) : 0;
    }

    /** For a caller that keeps no policy: spins until the condition holds, for the given time and briefly at most. */
    public static void beforeSleep(BooleanSupplier condition, long limitNanos) {
        if (MANY_CORES && !condition.getAsBoolean()) {
            spin(condition, Math.min(limitNanos, SLEEP_COST_NANOS));
        }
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

package dev.loomloop.workers.thread;

import java.util.function.BooleanSupplier;

/** A short busy wait before a sleep, for news that another core is likely to bring soon. */
public final class Spin {
    /** About the cost of a sleep and a wake-up. On one core, spinning only holds the news up. */
    private static final long LONGEST_NANOS = Runtime.getRuntime().availableProcessors() > 1 ? 20_000 : 0;

    private Spin() {}

    /** Returns when there is news, or it is time to sleep, or the caller's own limit has passed. */
    public static void until(BooleanSupplier news, long limitNanos) {
        if (news.getAsBoolean()) {
            return;
        }
        long nanos = Math.min(limitNanos, LONGEST_NANOS);
        long start = System.nanoTime();
        while (!news.getAsBoolean() && System.nanoTime() - start < nanos) {
            Thread.onSpinWait();
        }
    }
}

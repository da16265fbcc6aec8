package dev.loomloop.core.util;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Waits that an interrupt does not cut short. The flag is kept for the caller. */
public final class Threads {
    private interface TimedWait {
        boolean await(long nanos) throws InterruptedException;
    }

    private Threads() {}

    /** Returns whether the thread has ended. */
    public static boolean join(Thread thread, Duration limit) {
        return !thread.isAlive() || await(nanos -> thread.join(Duration.ofNanos(nanos)), limit.toNanos());
    }

    /** Returns whether the latch is open. */
    public static boolean await(CountDownLatch latch, long limitNanos) {
        return await(nanos -> latch.await(nanos, TimeUnit.NANOSECONDS), limitNanos);
    }

    private static boolean await(TimedWait wait, long limitNanos) {
        long start = System.nanoTime();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return wait.await(limitNanos - (System.nanoTime() - start));
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}

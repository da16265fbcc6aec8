package dev.loomloop.fs.job;

import dev.loomloop.fs.pool.Threads;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Makes the JVM's shutdown wait for the changes that were issued before it began, since the pool's threads are daemons.
 * Later ones run but are not waited for, or a busy loop could hold the JVM for ever. Safe from any thread.
 */
public final class IssuedWrites {
    /** The wait ends if no change has finished for this long, as with a write to a FIFO that nobody reads. */
    private static final long PATIENCE_SECONDS = 10;

    private static final AtomicLong UNFINISHED = new AtomicLong();
    private static volatile boolean shuttingDown;

    static {
        try {
            Runtime.getRuntime().addShutdownHook(Threads.platform("shutdown", IssuedWrites::awaitAll));
        } catch (IllegalStateException alreadyShuttingDown) {
            shuttingDown = true;
        }
    }

    private IssuedWrites() {}

    /** Counts a change. Returns whether {@link #finish} must be called for it. */
    public static boolean issue() {
        if (shuttingDown) {
            return false;
        }
        UNFINISHED.incrementAndGet();
        return true;
    }

    public static void finish() {
        UNFINISHED.decrementAndGet();
    }

    private static void awaitAll() {
        shuttingDown = true;
        long before = 0;
        long deadline = 0;
        for (long left = UNFINISHED.get(); left > 0; left = UNFINISHED.get()) {
            if (left != before) {
                before = left;
                deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
            } else if (System.nanoTime() - deadline > 0) {
                // Logging back ends shut down in hooks of their own.
                System.err.println("Loomloop: exiting with " + left
                        + " file writes unfinished, since none has ended for " + PATIENCE_SECONDS + " s");
                return;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
    }
}

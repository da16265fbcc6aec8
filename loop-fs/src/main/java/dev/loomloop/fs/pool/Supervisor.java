package dev.loomloop.fs.pool;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A platform thread that looks for stalled runners while the pool has work, and ends all threads once it has had none
 * for a while. Safe from any thread.
 *
 * <p>It clears {@link #ticking} and then looks at the queue; a producer queues its task and then reads the flag.
 */
final class Supervisor {
    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final long KEEP_ALIVE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Pool pool;
    private volatile boolean ticking;

    /** Guarded by this object's monitor. */
    private @Nullable Thread thread;

    Supervisor(Pool pool) {
        this.pool = pool;
    }

    /** A task has been queued. */
    void alert() {
        if (!ticking) {
            wake();
        }
    }

    private synchronized void wake() {
        if (thread == null) {
            Thread started = Threads.platform("supervisor", this::supervise);
            try {
                started.start();
            } catch (OutOfMemoryError noThread) {
                // The runners work without it, and the next task tries again.
                return;
            }
            thread = started;
        }
        ticking = true;
        LockSupport.unpark(thread);
    }

    private void supervise() {
        do {
            ticking = true;
            do {
                pause(TICK_NANOS, false);
            } while (pool.replaceStalled());
            ticking = false;
        } while (!pool.queue.isEmpty() || awaitAlert());
    }

    /** Returns false if the pool has no thread left, and this one is to end too. */
    private boolean awaitAlert() {
        while (!ticking) {
            pause(KEEP_ALIVE_NANOS, true);
            if (!ticking && pool.retireResting() && endUnlessAlerted()) {
                return false;
            }
        }
        return true;
    }

    private synchronized boolean endUnlessAlerted() {
        if (!ticking) {
            thread = null;
        }
        return thread == null;
    }

    private void pause(long nanos, boolean untilAlert) {
        long end = System.nanoTime() + nanos;
        for (long left = nanos; left > 0 && !(untilAlert && ticking); left = end - System.nanoTime()) {
            Thread.interrupted();
            LockSupport.parkNanos(this, left);
        }
    }
}

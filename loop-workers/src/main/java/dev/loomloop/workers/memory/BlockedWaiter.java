package dev.loomloop.workers.memory;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.spi.SpinPolicy;
import dev.loomloop.workers.thread.WorkerThread;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A thread in {@code Atomics.wait}. */
final class BlockedWaiter implements WaitLists.Waiter {
    private final Thread thread = Thread.currentThread();
    private final @Nullable WorkerThread worker = WorkerThread.current();

    /** Set by the notifier. */
    private volatile boolean woken;

    static WaitResult block(TypedArray array, int index, long expected, Duration timeout) {
        long nanos = Math.max(0, TimeUnit.NANOSECONDS.convert(requireNonNull(timeout, "timeout")));
        WaitLists lists = WaitLists.of(array);
        BlockedWaiter waiter = new BlockedWaiter();
        if (!lists.add(array, index, expected, waiter)) {
            waiter.checkAbort();
            return WaitResult.NOT_EQUAL;
        }
        waiter.park(nanos);
        // A notification that has been counted is never lost to a timeout or an abort.
        if (waiter.woken || !lists.remove(array.offsetOf(index), waiter)) {
            return WaitResult.OK;
        }
        waiter.checkAbort();
        return WaitResult.TIMED_OUT;
    }

    private void park(long nanos) {
        if (worker != null) {
            worker.setParked(thread);
        }
        long start = System.nanoTime();
        SpinPolicy.beforeSleep(() -> woken, nanos);
        for (long left; !woken && !isAborted() && (left = nanos - (System.nanoTime() - start)) > 0; ) {
            if (nanos == Long.MAX_VALUE) {
                LockSupport.park(this);
            } else {
                LockSupport.parkNanos(this, left);
            }
        }
        if (worker != null) {
            worker.setParked(null);
        }
    }

    private boolean isAborted() {
        return thread.isInterrupted() || (worker != null && worker.isTerminating());
    }

    private void checkAbort() {
        boolean interrupted = thread.isInterrupted();
        if (worker != null) {
            worker.checkpoint();
        }
        if (interrupted) {
            throw new AbortException(new InterruptedException("Atomics.wait was interrupted"));
        }
    }

    @Override
    public boolean wake() {
        woken = true;
        LockSupport.unpark(thread);
        return true;
    }
}

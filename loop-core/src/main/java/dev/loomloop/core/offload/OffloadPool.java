package dev.loomloop.core.offload;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Runs each task on a fresh virtual thread, a bounded number at once and the rest in order. Safe from any thread. */
public final class OffloadPool implements Executor {
    private static final ScopedValue<OffloadPool> CURRENT = ScopedValue.newInstance();

    private final ThreadFactory threads;
    private final int limit;

    // Guarded by this object's monitor.
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private int running;

    public OffloadPool(ThreadFactory threads, int limit) {
        this.threads = threads;
        this.limit = limit;
    }

    /** A start can wake a carrier, which is slow, so it is outside the monitor that every ending task needs. */
    @Override
    public void execute(Runnable task) {
        if (!admit(task)) {
            return;
        }
        try {
            start(task);
        } catch (RuntimeException | Error cannotStart) {
            startNext(); // Only frees the place: none waits while one is free, and only the loop adds.
            throw cannotStart;
        }
    }

    /** Takes a place for the task, or else queues it. */
    private synchronized boolean admit(Runnable task) {
        if (running == limit) {
            waiting.add(task);
            return false;
        }
        running++;
        return true;
    }

    /** Whether the caller is one of this pool's tasks. */
    public boolean runsCaller() {
        return CURRENT.isBound() && equals(CURRENT.get());
    }

    private void start(Runnable task) {
        threads.newThread(() -> {
                    try {
                        run(task);
                    } finally {
                        startNext();
                    }
                })
                .start();
    }

    private void run(Runnable task) {
        ScopedValue.where(CURRENT, this).run(task);
    }

    private void startNext() {
        for (Runnable next = passPlaceOn(); next != null; next = passPlaceOn()) {
            try {
                start(next);
                return;
            } catch (OutOfMemoryError noThread) {
                // It has been accepted, and a used thread is better than none.
                run(next);
            }
        }
    }

    private synchronized @Nullable Runnable passPlaceOn() {
        Runnable next = waiting.poll();
        if (next == null) {
            running--;
        }
        return next;
    }
}

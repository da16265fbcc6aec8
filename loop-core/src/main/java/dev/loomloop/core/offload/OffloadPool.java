package dev.loomloop.core.offload;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;

/** Runs each task on a fresh virtual thread, a bounded number at once and the rest in order. Safe from any thread. */
public final class OffloadPool implements Executor {
    private final ThreadFactory threads;
    private final int limit;

    // Guarded by this object's monitor.
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private int running;

    public OffloadPool(ThreadFactory threads, int limit) {
        this.threads = threads;
        this.limit = limit;
    }

    @Override
    public synchronized void execute(Runnable task) {
        if (running == limit) {
            waiting.add(task);
        } else {
            start(task);
            running++;
        }
    }

    private void start(Runnable task) {
        threads.newThread(() -> {
                    try {
                        task.run();
                    } finally {
                        startNext();
                    }
                })
                .start();
    }

    private synchronized void startNext() {
        Runnable next = waiting.poll();
        if (next == null) {
            running--;
        } else {
            start(next);
        }
    }
}

package dev.loomloop.workers.pool;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * A pool's time limits. They have a thread of their own, started when first needed, because a worker's loop may be
 * spinning and a caller may have none. Safe from any thread.
 */
final class Alarms {
    private final ScheduledThreadPoolExecutor timer;

    Alarms(String pool) {
        timer = new ScheduledThreadPoolExecutor(
                1,
                Thread.ofPlatform()
                        .name("loomloop-" + pool + "-alarms")
                        .daemon()
                        .inheritInheritableThreadLocals(false)
                        .factory(),
                new ThreadPoolExecutor.DiscardPolicy());
        timer.setRemoveOnCancelPolicy(true);
        timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    Future<?> set(Duration delay, Runnable action) {
        return timer.schedule(action, TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS);
    }

    void shutDown() {
        timer.shutdown();
    }
}

package dev.loomloop.workers.pool;

import dev.loomloop.api.Handler;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** What {@link WorkerPool.Builder} has gathered. */
record PoolSettings(
        String name,
        int minSize,
        int maxSize,
        int queueLimit,
        long tasksPerWorker,
        Duration idleTimeout,
        Duration closeTimeout,
        Duration grace,
        Callable<? extends @Nullable Object> setUp,
        Handler<@Nullable Object> tearDown) {}

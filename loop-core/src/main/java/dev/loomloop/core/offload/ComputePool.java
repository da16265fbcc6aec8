package dev.loomloop.core.offload;

import static java.util.Objects.requireNonNull;

import dev.loomloop.core.log.Mdc;
import dev.loomloop.core.util.Threads;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One platform thread per core, shared by the loops that use it and ended with the last. Safe from any thread. */
public final class ComputePool implements Executor {
    private static final long IDLE_SECONDS = 30;

    /** Idle threads end at once; this bounds the wait for one whose task ignores its interrupt. */
    private static final Duration EXIT_WAIT = Duration.ofMillis(500);

    // Guarded by the class's monitor, as is users.
    private static @Nullable ComputePool shared;

    private final ThreadPoolExecutor executor;
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private int users;

    private ComputePool() {
        ThreadFactory factory = Thread.ofPlatform()
                .name("loomloop-compute-", 1)
                .daemon()
                .inheritInheritableThreadLocals(false)
                .factory();
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        int cores = Runtime.getRuntime().availableProcessors();
        executor = new ThreadPoolExecutor(
                cores, cores, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                    Thread thread = requireNonNull(factory.newThread(task));
                    thread.setContextClassLoader(loader);
                    threads.removeIf(old -> old.getState() == Thread.State.TERMINATED);
                    threads.add(thread);
                    return thread;
                });
        executor.allowCoreThreadTimeOut(true);
    }

    public static synchronized ComputePool acquire() {
        if (shared == null) {
            shared = new ComputePool();
        }
        shared.users++;
        return shared;
    }

    public void release() {
        synchronized (ComputePool.class) {
            if (--users > 0) {
                return;
            }
            shared = null;
        }
        executor.shutdown();
        threads.forEach(thread -> Threads.join(thread, EXIT_WAIT));
    }

    @Override
    public void execute(Runnable task) {
        executor.execute(() -> {
            try {
                task.run();
            } finally {
                // The thread's next task may be another request's.
                Mdc.set(null);
            }
        });
    }
}

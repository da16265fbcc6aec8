package dev.loomloop.reactor.schedule;

import dev.loomloop.api.spi.Fiber;
import reactor.core.scheduler.Schedulers;

/** Tells Reactor that a loop's threads must not block. Offloaded work runs on other threads, and may. */
public final class BlockingGuard {
    static {
        Schedulers.registerNonBlockingThreadPredicate(BlockingGuard::belongsToLoop);
    }

    private BlockingGuard() {}

    /** Initialises this class, which registers the predicate once. */
    public static void install() {}

    private static boolean belongsToLoop(Thread thread) {
        return thread.equals(Thread.currentThread())
                ? Fiber.current() != null
                : thread.getUncaughtExceptionHandler() instanceof Fiber;
    }
}

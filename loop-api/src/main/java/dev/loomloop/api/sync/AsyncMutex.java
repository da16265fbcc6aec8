package dev.loomloop.api.sync;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.spi.AsyncBody;
import org.jspecify.annotations.Nullable;

/**
 * A lock that may be held across waits, as a JDK lock may not: {@code try (var _ = mutex.lock()) { ... }}. It is not
 * reentrant. It has the fairness, abort and thread rules of {@link AsyncSemaphore}.
 */
public final class AsyncMutex {
    private final AsyncSemaphore semaphore = new AsyncSemaphore(1, "mutex");

    private @Nullable Permit latest;

    /** An unlocked mutex. */
    public AsyncMutex() {}

    /**
     * Takes the lock. The calling body gives way only if it has to wait.
     *
     * @throws IllegalStateException if this body holds it already
     * @throws AbortException if the body is aborted first
     */
    public Permit lock() {
        AsyncBody body = AsyncBody.current("lock");
        if (latest != null && body.equals(latest.holder)) {
            throw new IllegalStateException("This body already holds the mutex, and would wait for itself. Unlock it"
                    + " first, or use an AsyncSemaphore if another body is to give the permit back.");
        }
        Permit taken = semaphore.acquire();
        taken.holder = body;
        latest = taken;
        return taken;
    }

    /** The lock, or null if it is held. A plain callback may call it. */
    public @Nullable Permit tryLock() {
        Permit taken = semaphore.tryAcquire();
        if (taken != null) {
            taken.holder = AsyncBody.currentOrNull();
            latest = taken;
        }
        return taken;
    }

    /** Whether somebody holds it. */
    public boolean isLocked() {
        return semaphore.available() == 0;
    }

    /** How many bodies are waiting. */
    public int waiting() {
        return semaphore.waiting();
    }
}

package dev.loomloop.api.sync;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Chain;
import dev.loomloop.api.spi.Wait;
import org.jspecify.annotations.Nullable;

/**
 * Limits how many bodies do something at once: {@code try (var _ = semaphore.acquire()) { ... }}.
 *
 * <p>It is fair: nobody overtakes a waiter. An aborted waiter takes nothing, and one that was granted its permit before
 * the abort gets it. It can be made on any thread, and belongs to the first loop that uses it; on another thread every
 * method throws {@link IllegalStateException}.
 */
public final class AsyncSemaphore {
    final LoopBinding loop;

    private final String noun;
    private final int capacity;
    private final Chain<Claim> queue = new Chain<>();
    private int available;

    /**
     * A semaphore with all its permits available.
     *
     * @throws IllegalArgumentException if there is not at least one
     */
    public AsyncSemaphore(int permits) {
        this(permits, "semaphore");
    }

    AsyncSemaphore(int permits, String noun) {
        if (permits < 1) {
            throw new IllegalArgumentException("A semaphore needs at least 1 permit: " + permits);
        }
        this.loop = new LoopBinding("This ".concat(noun));
        this.noun = noun;
        this.capacity = permits;
        this.available = permits;
    }

    /**
     * Takes one permit. The calling body gives way only if it has to wait.
     *
     * @throws AbortException if the body is aborted first
     */
    public Permit acquire() {
        return acquire(1);
    }

    /**
     * Takes several permits in one step, as for a budget of bytes.
     *
     * @throws IllegalArgumentException if that is fewer than one, or more than the semaphore has
     * @throws AbortException if the body is aborted first
     */
    public Permit acquire(int permits) {
        AsyncBody body = AsyncBody.current("acquire");
        body.checkAbort();
        Permit permit = tryAcquire(permits);
        if (permit != null) {
            return permit;
        }
        new Claim(body, permits).await();
        return new Permit(this, permits);
    }

    /** One permit, or null if {@link #acquire()} would wait. A plain callback may call it. */
    public @Nullable Permit tryAcquire() {
        return tryAcquire(1);
    }

    /** Several permits, or null if {@link #acquire(int)} would wait. A plain callback may call it. */
    public @Nullable Permit tryAcquire(int permits) {
        loop.check();
        if (permits < 1 || permits > capacity) {
            throw new IllegalArgumentException("Ask for 1 to " + capacity + " permits, not " + permits);
        }
        if (permits > available || !queue.isEmpty()) {
            return null;
        }
        available -= permits;
        return new Permit(this, permits);
    }

    /** How many permits nobody holds. */
    public int available() {
        loop.check();
        return available;
    }

    /** How many bodies are waiting. */
    public int waiting() {
        loop.check();
        return queue.size();
    }

    void release(int permits) {
        available += permits;
        grantInOrder();
    }

    /** Permits are taken here, not when the waiter resumes, so that nobody can slip in between. */
    private void grantInOrder() {
        for (Claim next = queue.first(); next != null && next.permits <= available; next = queue.first()) {
            next.link.remove();
            available -= next.permits;
            next.grant();
        }
    }

    private final class Claim extends Wait {
        final int permits;
        final Chain.Link<Claim> link = queue.add(this);

        Claim(AsyncBody body, int permits) {
            super(body);
            this.permits = permits;
        }

        /** A large claim may have been holding up smaller ones. */
        @Override
        protected void withdraw() {
            link.remove();
            grantInOrder();
        }

        @Override
        public String toString() {
            return "a " + noun;
        }
    }
}

package dev.loomloop.api.sync;

import dev.loomloop.api.spi.AsyncBody;
import org.jspecify.annotations.Nullable;

/** A share of an {@link AsyncSemaphore} or {@link AsyncMutex}, held until closed. Owned by their loop. */
public final class Permit implements AutoCloseable {
    private final AsyncSemaphore semaphore;
    private final int count;
    private boolean closed;

    /** For a mutex: the body that took it, until it is closed. */
    @Nullable
    AsyncBody holder;

    Permit(AsyncSemaphore semaphore, int count) {
        this.semaphore = semaphore;
        this.count = count;
    }

    /**
     * Gives it back, from any body or callback of the loop. It never waits, and does nothing the second time.
     *
     * @throws IllegalStateException on another thread, and then it is still held
     */
    @Override
    public void close() {
        semaphore.loop.check();
        if (!closed) {
            closed = true;
            holder = null;
            semaphore.release(count);
        }
    }
}

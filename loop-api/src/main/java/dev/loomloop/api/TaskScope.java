package dev.loomloop.api;

import dev.loomloop.api.spi.Results;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Starts bodies that cannot outlive a block: see {@link Async#scope}. The block, its forks and any other code of the
 * same loop may use it until the scope ends. On another thread every method throws {@link IllegalStateException}.
 */
public interface TaskScope {
    /**
     * Starts a body that the scope waits for. Like {@link Async#async}, it runs at once up to its first wait. It does
     * so in an aborted scope too, where that wait throws, so that it can close what it was handed. Its failure rejects
     * the promise and goes to the scope, so nobody has to await it.
     *
     * @throws IllegalStateException if the scope has ended
     */
    <T extends @Nullable Object> Promise<T> fork(Callable<T> body);

    /** {@link #fork(Callable)} for a body with no result. */
    default Promise<@Nullable Void> fork(Action body) {
        return fork(Results.returningNull(body));
    }

    /**
     * Aborts the forks, and those started from now on, without failing the scope or aborting its block. The scope
     * still waits for them to unwind. Does nothing once it has ended.
     */
    void cancel();
}

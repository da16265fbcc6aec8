package dev.loomloop.api;

import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Results;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** An event loop, as other threads see it. Every method is safe from any thread. */
public interface Loop extends Executor {
    /**
     * The loop that runs the calling callback or body.
     *
     * @throws IllegalStateException on any other thread
     */
    static Loop current() {
        return Engine.current().loop();
    }

    /**
     * Runs the task as a plain callback in the poll phase, after those that this thread gave earlier. What it throws is
     * an uncaught error.
     *
     * @throws RejectedExecutionException if the loop is closed, or its queue is at its limit
     */
    @Override
    void execute(Runnable task);

    /**
     * Starts an async body in the poll phase, with the caller's {@link AsyncLocal} values and MDC. The future completes
     * on the loop; cancelling it aborts the body.
     *
     * @throws RejectedExecutionException if the loop is closed, or its queue is at its limit
     */
    <T extends @Nullable Object> CompletableFuture<T> submit(Callable<T> body);

    /** {@link #submit(Callable)} for a body with no result. */
    default CompletableFuture<@Nullable Void> submit(Action body) {
        return submit(Results.returningNull(body));
    }

    /** The contract that modules such as files and workers build on. Applications have no need of it. */
    default Engine engine() {
        throw new UnsupportedOperationException(this + " is not an EventLoop, so it has no engine");
    }
}

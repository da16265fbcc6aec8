package dev.loomloop.workers.pool;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Registration;
import dev.loomloop.workers.port.Endpoint;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A task whose outcome goes to a future. Safe from any thread. */
final class SubmittedTask<R extends @Nullable Object> extends Task {
    private final CompletableFuture<R> future = new CompletableFuture<>();

    /** Set before the future is completed, which then has no task to abort. */
    private volatile boolean delivered;

    SubmittedTask(Dispatcher dispatcher, TaskOptions options) {
        super(dispatcher, options);
    }

    /** Call it once the task has been accepted. */
    CompletableFuture<R> watched() {
        AbortSignal signal = options.signal();
        Registration listener = signal == null ? null : signal.onAbort(this::abort);
        var _ = future.handle((_, error) -> {
            if (listener != null) {
                listener.close();
            }
            if (error != null && !delivered) {
                abort(error);
            }
            return null;
        });
        return future;
    }

    /** One of the dependents is its own. A thread that blocks on the future counts as another. */
    @Override
    boolean isWatched() {
        return future.getNumberOfDependents() > 1;
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // The value is the task's result.
    boolean deliver(@Nullable Throwable error, @Nullable Object value, List<Endpoint> carried) {
        delivered = true;
        return error == null ? future.complete((R) value) : future.completeExceptionally(error);
    }
}

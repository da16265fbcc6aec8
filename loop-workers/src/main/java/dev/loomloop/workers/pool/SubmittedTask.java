package dev.loomloop.workers.pool;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.workers.port.Endpoint;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** A task whose outcome goes to a future. Safe from any thread. */
final class SubmittedTask<R extends @Nullable Object> extends Task {
    /** Notes who blocks on it without a time limit. */
    private static final class Outcome<R extends @Nullable Object> extends CompletableFuture<R> {
        volatile @Nullable Thread joiner;

        @Override
        public R join() {
            noteJoiner();
            return super.join();
        }

        @Override
        public R get() throws InterruptedException, ExecutionException {
            noteJoiner();
            try {
                return super.get();
            } catch (InterruptedException leaving) {
                joiner = null;
                throw leaving;
            }
        }

        private void noteJoiner() {
            if (!isDone() && Engine.currentOrNull() != null) {
                joiner = Thread.currentThread();
            }
        }
    }

    private final Outcome<R> future = new Outcome<>();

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

    boolean isJoinedBy(Thread thread) {
        return thread.equals(future.joiner);
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // The value is the task's result.
    boolean deliver(@Nullable Throwable error, @Nullable Object value, List<Endpoint> carried) {
        delivered = true;
        return error == null ? future.complete((R) value) : future.completeExceptionally(error);
    }
}

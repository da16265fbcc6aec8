package dev.loomloop.api.spi;

import dev.loomloop.api.Callback;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A future that a loop completes. Blocking on it from that loop would never end, so it is refused. */
public class LoopFuture<T extends @Nullable Object> extends CompletableFuture<T> implements Callback<T> {
    private final Engine engine;

    /** A pending future. */
    public LoopFuture(Engine engine) {
        this.engine = engine;
    }

    /** Makes sure that nobody waits for ever: the future fails if the loop ends first. Call it once, from any thread. */
    public final void failIfLoopEnds() {
        if (!isDone()) {
            onCompletion(engine.onEnd(this::completeExceptionally)::close);
        }
    }

    /** Runs the action, which must not throw, when the future completes in any way, a cancel or a timeout included. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public final void onCompletion(Runnable action) {
        handle((_, _) -> {
            action.run();
            return Boolean.TRUE;
        });
    }

    @Override
    @SuppressWarnings("NullAway") // Null only if T admits it.
    public void done(@Nullable Throwable error, @Nullable T value) {
        if (error == null) {
            complete(value);
        } else if (!completeExceptionally(error) && !Failures.isPlainAbort(error)) {
            engine.warn("Work failed after its future had been cancelled or completed", error);
        }
    }

    @Override
    public final <U> CompletableFuture<U> newIncompleteFuture() {
        return new LoopFuture<>(engine);
    }

    @Override
    public final T join() {
        checkNotOnLoop();
        return super.join();
    }

    @Override
    public final T get() throws InterruptedException, ExecutionException {
        checkNotOnLoop();
        return super.get();
    }

    @Override
    public final T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        checkNotOnLoop();
        return super.get(timeout, unit);
    }

    private void checkNotOnLoop() {
        if (!isDone() && engine.isCurrent()) {
            throw new IllegalStateException(
                    "Blocking on this future would stop the very loop that has to complete it. Write await(future).");
        }
    }
}

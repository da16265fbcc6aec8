package dev.loomloop.api.spi;

import dev.loomloop.api.Callback;
import dev.loomloop.api.Registration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A future that a loop completes. Blocking on it from that loop would never end, so it is refused. */
public class LoopFuture<T extends @Nullable Object> extends CompletableFuture<T> implements Callback<T> {
    private final Engine engine;

    /** Written before the loop can complete the future, or else followed by a look at {@link #isDone}. */
    private volatile @Nullable Registration endListener;

    /** A pending future. */
    public LoopFuture(Engine engine) {
        this.engine = engine;
    }

    /** Makes sure that nobody waits for ever: the future fails if the loop ends first. Call it once, from any thread. */
    public final void failIfLoopEnds() {
        endListener = engine.onEnd(this::completeExceptionally);
        if (isDone()) {
            stopListening();
        }
    }

    @Override
    @SuppressWarnings("NullAway") // Null only if T admits it.
    public final void done(@Nullable Throwable error, @Nullable T value) {
        if (error == null) {
            complete(value);
        } else if (!completeExceptionally(error) && !Failures.isPlainAbort(error)) {
            engine.warn("Work failed after its future had been cancelled or completed", error);
        }
        stopListening();
    }

    private void stopListening() {
        Registration listener = endListener;
        if (listener != null) {
            listener.close();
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

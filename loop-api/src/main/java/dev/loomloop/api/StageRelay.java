package dev.loomloop.api;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Passes a stage's outcome to those who await it. A stage cannot drop a listener, so this one stays, but an await that
 * is aborted leaves it and later ones join it. A long-lived stage thus neither gathers a listener for each timeout nor
 * keeps closed loops. Safe from any thread.
 */
final class StageRelay<T extends @Nullable Object> implements BiConsumer<T, @Nullable Throwable> {
    /** The relays that an await has left. Guarded by itself. */
    private static final Map<CompletionStage<?>, StageRelay<?>> REUSABLE = new WeakHashMap<>();

    /** Spares most awaits the lock. A stale false only costs one more listener. */
    private static volatile boolean anyReusable;

    // Guarded by this object's monitor until done, and then owned by the completing thread. Most never need the set.
    private @Nullable Deferred<T> first;
    private @Nullable Set<Deferred<T>> later;
    private boolean done;

    private StageRelay(Deferred<T> first) {
        this.first = first;
    }

    /** Has the stage settle the deferred, unless that leaves first. */
    @SuppressWarnings("FutureReturnValueIgnored") // The relay takes both outcomes and does not throw.
    static <T extends @Nullable Object> StageRelay<T> join(CompletionStage<T> stage, Deferred<T> deferred) {
        StageRelay<T> earlier = anyReusable ? reusable(stage) : null;
        if (earlier != null && earlier.add(deferred)) {
            return earlier;
        }
        StageRelay<T> relay = new StageRelay<>(deferred);
        deferred.settleWith(_ -> stage.whenComplete(relay));
        return relay;
    }

    @SuppressWarnings("unchecked")
    private static <T extends @Nullable Object> @Nullable StageRelay<T> reusable(CompletionStage<T> stage) {
        synchronized (REUSABLE) {
            anyReusable = !REUSABLE.isEmpty();
            return (StageRelay<T>) REUSABLE.get(stage);
        }
    }

    void leave(CompletionStage<T> stage, Deferred<T> deferred) {
        if (remove(deferred)) {
            synchronized (REUSABLE) {
                REUSABLE.put(stage, this);
                anyReusable = true;
            }
        }
    }

    private synchronized boolean add(Deferred<T> deferred) {
        if (done) {
            return false;
        }
        if (later == null) {
            later = new LinkedHashSet<>();
        }
        return later.add(deferred);
    }

    private synchronized boolean remove(Deferred<T> deferred) {
        if (done) {
            return false;
        }
        if (later == null || !later.remove(deferred)) {
            first = null;
        }
        return true;
    }

    @Override
    public void accept(T value, @Nullable Throwable error) {
        synchronized (this) {
            done = true;
        }
        if (first != null) {
            Stages.settle(first, value, error);
            first = null;
        }
        if (later != null) {
            later.forEach(deferred -> Stages.settle(deferred, value, error));
            later = null;
        }
    }
}

package dev.loomloop.api;

import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.LoopFuture;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Between promises and the JDK's futures. */
final class Stages {
    /**
     * The promises of stages whose await was aborted. A stage cannot drop a listener, so later awaits share the one that
     * it has, instead of adding another for each timeout. That listener keeps the promise reachable; this map must
     * not, or it would keep closed loops. Guarded by itself.
     */
    private static final Map<CompletionStage<?>, WeakReference<Promise<?>>> LEFT_PENDING = new WeakHashMap<>();

    /** Spares most awaits the lock. A stale false only costs one more listener. */
    private static volatile boolean anyLeftPending;

    private Stages() {}

    @SuppressWarnings({"unchecked", "ReferenceEquality"})
    static <T extends @Nullable Object> Promise<T> promiseToAwait(CompletionStage<T> stage, Engine engine) {
        Promise<?> earlier = null;
        if (anyLeftPending) {
            synchronized (LEFT_PENDING) {
                WeakReference<Promise<?>> kept = LEFT_PENDING.get(stage);
                earlier = kept == null ? null : kept.get();
                anyLeftPending = !LEFT_PENDING.isEmpty();
            }
        }
        return earlier != null && earlier.engine == engine ? (Promise<T>) earlier : Promise.from(stage);
    }

    static void keepForLaterAwaits(CompletionStage<?> stage, Promise<?> promise) {
        synchronized (LEFT_PENDING) {
            LEFT_PENDING.put(stage, new WeakReference<>(promise));
            anyLeftPending = true;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback takes both outcomes and does not throw.
    static <T extends @Nullable Object> void pipe(CompletionStage<? extends T> stage, Deferred<T> deferred) {
        Callback<T> callback = deferred.asCallback();
        stage.whenComplete((value, error) -> callback.done(error == null ? null : unwrap(error), value));
    }

    private static Throwable unwrap(Throwable error) {
        Throwable cause = error.getCause();
        return error instanceof CompletionException && cause != null ? unwrap(cause) : error;
    }

    static <T extends @Nullable Object> CompletableFuture<T> toFuture(Promise<T> promise) {
        LoopFuture<T> future = new LoopFuture<>(promise.engine);
        boolean accepted = promise.engine.runOnLoop(() -> {
            promise.markHandled();
            if (promise.pending()) {
                Registration observing = promise.observe(future);
                future.onCompletion(() -> promise.engine.runOnLoop(observing::close));
            } else {
                promise.tell(future);
            }
        });
        // A refusal has seen the loop's end, after which the promise no longer changes.
        if (!accepted && !promise.pending()) {
            promise.tell(future);
        }
        future.failIfLoopEnds();
        return future;
    }
}

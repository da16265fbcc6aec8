package dev.loomloop.api;

import dev.loomloop.api.spi.LoopFuture;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Between promises and the JDK's futures. */
final class Stages {
    private Stages() {}

    @SuppressWarnings("FutureReturnValueIgnored") // The callback takes both outcomes and does not throw.
    static <T extends @Nullable Object> void pipe(CompletionStage<? extends T> stage, Deferred<T> deferred) {
        stage.whenComplete((value, error) -> settle(deferred, value, error));
    }

    static <T extends @Nullable Object> void settle(Deferred<T> deferred, T value, @Nullable Throwable error) {
        deferred.asCallback().done(error == null ? null : unwrap(error), value);
    }

    private static Throwable unwrap(Throwable error) {
        Throwable cause = error.getCause();
        return error instanceof CompletionException && cause != null ? unwrap(cause) : error;
    }

    static <T extends @Nullable Object> CompletableFuture<T> toFuture(Promise<T> promise) {
        if (!promise.engine.isCurrent()) {
            promise.engine.checkRoom();
        }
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

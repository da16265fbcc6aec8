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
    static <T extends @Nullable Object> void pipe(CompletionStage<T> stage, Deferred<T> deferred) {
        Callback<T> callback = deferred.asCallback();
        stage.whenComplete((value, error) -> callback.done(error == null ? null : unwrap(error), value));
    }

    private static Throwable unwrap(Throwable error) {
        Throwable cause = error.getCause();
        return error instanceof CompletionException && cause != null ? unwrap(cause) : error;
    }

    static <T extends @Nullable Object> CompletableFuture<T> toFuture(Promise<T> promise) {
        LoopFuture<T> future = new LoopFuture<>(promise.engine);
        Runnable copy = () -> promise.tell(future);
        boolean accepted = promise.engine.runOnLoop(() -> {
            if (promise.pending()) {
                promise.handle(copy::run);
            } else {
                promise.markHandled();
                copy.run();
            }
        });
        // A refusal has seen the loop's end, after which the promise no longer changes.
        if (!accepted && !promise.pending()) {
            copy.run();
        }
        future.failIfLoopEnds();
        return future;
    }
}

package dev.loomloop.api;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.AwaitFrames;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Wait;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A body's {@code await} of a pending promise. Owned by the loop. */
final class Waiter extends Wait implements Reactions.Withdrawable {
    private final Promise<?> promise;

    private Waiter(AsyncBody body, Promise<?> promise) {
        super(body);
        this.promise = promise;
    }

    static <T extends @Nullable Object> T await(Promise<T> promise) {
        AsyncBody body = AsyncBody.current("await");
        promise.checkBelongsTo(body.engine());
        body.checkAbort();
        if (promise instanceof Combinator<?, ?> combinator) {
            body.runIfNext(combinator);
        }
        if (promise.pending()) {
            suspend(body, promise);
        } else {
            promise.markHandled();
            body.giveWay();
        }
        if (promise.rejected()) {
            if (promise.claimTrace()) {
                AwaitFrames.addTo(promise.reason());
            }
            throw Failures.rethrow(promise.reason());
        }
        return promise.value();
    }

    /** The stage holds its own failure, so the hidden promise must not report one after an abort. */
    static <T extends @Nullable Object> T await(CompletionStage<T> stage) {
        AsyncBody body = AsyncBody.current("await");
        body.checkAbort();
        checkNotOwn(body, requireNonNull(stage, "stage"));
        Deferred<T> deferred = Deferred.external("CompletionStage");
        StageRelay<T> relay = StageRelay.join(stage, deferred);
        Promise<T> promise = deferred.promise();
        promise.markHandled();
        try {
            return await(promise);
        } finally {
            if (promise.pending()) {
                relay.leave(stage, deferred);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private static void checkNotOwn(AsyncBody body, Object awaited) {
        Object own = body.outcome() instanceof ForkingScope.Fork<?> fork ? fork.promise : body.outcome();
        if (own == awaited) {
            throw new IllegalStateException(
                    "This body awaits its own promise, so it could never finish. Return the result instead.");
        }
    }

    private static void suspend(AsyncBody body, Promise<?> promise) {
        checkNotOwn(body, promise);
        Waiter waiter = new Waiter(body, promise);
        promise.subscribe(waiter);
        waiter.await();
    }

    /** Only a waiter that is told of a rejection handles it: an aborted one does not. */
    @Override
    public void run() {
        promise.markHandled();
        grant();
    }

    @Override
    protected void withdraw() {
        promise.withdraw(true);
    }

    @Override
    public String toString() {
        return promise.describe();
    }
}

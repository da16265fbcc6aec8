package dev.loomloop.reactor.publish;

import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Engine;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Mono;

/** One subscriber's view of a promise. Owned by the promise's loop. */
final class PromiseSubscription<T> extends MonoSubscription<T> {
    private final Promise<? extends @Nullable T> promise;
    private @Nullable Registration observation;

    private PromiseSubscription(
            Engine engine, CoreSubscriber<? super T> subscriber, Promise<? extends @Nullable T> promise) {
        super(engine, subscriber);
        this.promise = promise;
    }

    static <T> void subscribe(Promise<? extends @Nullable T> promise, CoreSubscriber<? super T> subscriber) {
        Engine engine = promise.loop().engine();
        if (hasEnded(engine)) {
            // The loop has ended, but a promise that settled before that still has its outcome.
            Mono.<T>fromFuture(promise.toCompletableFuture()).subscribe(subscriber);
        } else {
            new PromiseSubscription<T>(engine, subscriber, promise).submit();
        }
    }

    /** Only a post can tell, and none must be added to a full queue. */
    private static boolean hasEnded(Engine engine) {
        if (!engine.closing().isAborted()) {
            return false;
        }
        try {
            engine.checkRoom();
        } catch (RejectedExecutionException full) {
            return false;
        }
        return !engine.post(() -> {});
    }

    /** On the loop at once, so that a rejection is handled in time. A closing loop still tells what it knows. */
    @Override
    void enqueue(Runnable start) {
        if (engine.isCurrent()) {
            start.run();
        } else if (engine.closing().isAborted()) {
            engine.checkRoom();
            engine.post(start::run);
        } else {
            super.enqueue(start);
        }
    }

    @Override
    void onStart() {
        observation = promise.observe(this);
    }

    @Override
    void onCancel() {
        if (observation != null) {
            observation.close();
        }
    }

    /** The value is the promise's, and others may still want it. */
    @Override
    void discard(@Nullable T value) {}
}

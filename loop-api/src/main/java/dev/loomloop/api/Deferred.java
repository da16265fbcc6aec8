package dev.loomloop.api;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Results;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The means to settle one promise. The first call to {@link #resolve}, {@link #reject} or {@link #follow} decides, and
 * later ones do nothing. All three are safe from any thread: on the promise's loop they act at once, and from
 * elsewhere in poll. A rejection that comes after the loop has ended is logged.
 */
public final class Deferred<T extends @Nullable Object> {
    private static final VarHandle DECIDED;

    static {
        try {
            DECIDED = MethodHandles.lookup().findVarHandle(Deferred.class, "decided", boolean.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private final Promise<T> promise;

    /** Set once, by compare-and-set, from any thread. It orders nothing else: the loop's queue does. */
    @SuppressWarnings("UnusedVariable")
    private volatile boolean decided;

    // Owned by the loop.
    private boolean arrived;
    private @Nullable Handle hold;

    Deferred(Promise<T> promise) {
        this.promise = promise;
    }

    /**
     * A deferred for a completion that comes from outside the current loop. It keeps the loop alive until it settles,
     * or until all who waited for it have been aborted or have lost a race. It does not hold back a virtual clock.
     *
     * @param description what a dump of the loop calls it
     */
    public static <T extends @Nullable Object> Deferred<T> external(String description) {
        return new Deferred<>(new ExternalPromise<T>(Engine.current(), requireNonNull(description, "description")));
    }

    /** The promise that this settles. */
    public Promise<T> promise() {
        return promise;
    }

    /**
     * Fulfils the promise.
     *
     * @throws IllegalArgumentException if the value is a promise, which is what {@link #follow} is for
     */
    public void resolve(T value) {
        decide(null, Results.checkNotPromise(value));
    }

    /** Rejects the promise. */
    public void reject(Throwable reason) {
        decide(requireNonNull(reason, "reason"), null);
    }

    /** Gives the promise the outcome of another one of the same loop. */
    public void follow(Promise<? extends T> other) {
        promise.checkCanFollow(requireNonNull(other, "other"));
        if (claim()) {
            promise.engine.runOnLoop(() -> {
                onArrival();
                promise.follow(other);
            });
        }
    }

    /** An error-first callback that settles the promise. */
    public Callback<T> asCallback() {
        return (error, value) -> {
            try {
                decide(error, error == null ? Results.checkNotPromise(value) : null);
            } catch (IllegalArgumentException misuse) {
                reject(misuse);
            }
        };
    }

    /** Keeps the loop alive until the promise is decided, as one settled by another thread needs. Call it on the loop. */
    public Deferred<T> ref() {
        promise.engine.checkCurrent("Deferred.ref");
        if (hold == null && !arrived) {
            hold = promise.engine.hold("Deferred");
        }
        return this;
    }

    /** Lets the loop end while the promise is pending. Call it on the loop. */
    public Deferred<T> unref() {
        promise.engine.checkCurrent("Deferred.unref");
        release();
        return this;
    }

    /**
     * Whether the promise has had waiters, and all of them have been aborted or have lost a race. Whoever holds it can
     * still wait again. Call it on the loop.
     */
    public boolean isAbandoned() {
        promise.engine.checkCurrent("Deferred.isAbandoned");
        return !Interest.isWanted(promise.interest);
    }

    /** For a callback that alone decides the promise, so that a later error is one which nobody else has seen. */
    Callback<T> asCallbackThatWarns() {
        Callback<T> callback = asCallback();
        return (error, value) -> {
            if (error == null) {
                callback.done(null, value);
            } else if (!decide(error, null)) {
                promise.engine.warn("A callback reported an error after it had already been called", error);
            }
        };
    }

    Promise<T> settleWith(Handler<Deferred<T>> executor) {
        try {
            executor.accept(this);
        } catch (Throwable error) {
            if (!decide(error, null)) {
                promise.engine.warn("The code that was to settle a promise threw after it had done so", error);
            }
        }
        return promise;
    }

    private boolean claim() {
        return DECIDED.compareAndSet(this, false, true);
    }

    private boolean decide(@Nullable Throwable error, @Nullable Object value) {
        if (!claim()) {
            return false;
        }
        Engine engine = promise.engine;
        if (engine.isCurrent()) {
            settle(error, value);
        } else if (!engine.post(() -> settle(error, value)) && error != null && isMissed(error)) {
            engine.warn("A promise was rejected after its loop had ended", error);
        }
        return true;
    }

    /** For a loop that has ended, and so no longer changes the promise. */
    private boolean isMissed(Throwable error) {
        return !Failures.isPlainAbort(error) && !(promise instanceof ExternalPromise && promise.abandoned());
    }

    private void settle(@Nullable Throwable error, @Nullable Object value) {
        onArrival();
        promise.complete(error, value);
    }

    private void onArrival() {
        arrived = true;
        release();
    }

    private void release() {
        if (promise instanceof ExternalPromise<T> external) {
            external.release();
        }
        if (hold != null) {
            hold.cancel();
            hold = null;
        }
    }
}

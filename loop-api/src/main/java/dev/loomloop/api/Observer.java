package dev.loomloop.api;

import org.jspecify.annotations.Nullable;

/** A reaction that its owner can withdraw, and that leaves no trace then. Owned by the promise's loop. */
final class Observer<T extends @Nullable Object> implements Reactions.Withdrawable, Registration {
    private final Promise<T> promise;

    /** Null once it has run or been withdrawn. */
    private @Nullable Action delivery;

    private Observer(Promise<T> promise) {
        this.promise = promise;
    }

    static <T extends @Nullable Object> Registration subscribe(Promise<T> promise, Callback<? super T> outcome) {
        Observer<T> observer = new Observer<>(promise);
        observer.delivery = promise.engine.bind(() -> promise.tell(outcome));
        promise.subscribe(observer);
        return observer;
    }

    @Override
    public void run() throws Exception {
        Action once = delivery;
        delivery = null;
        if (once != null) {
            promise.markHandled();
            once.run();
        } else if (promise.rejected()) {
            // Withdrawn after the promise had counted on it.
            promise.checkHandledAfterDrain();
        }
    }

    @Override
    public void close() {
        promise.engine.checkCurrent("This registration");
        if (delivery != null) {
            delivery = null;
            promise.withdraw(true);
        }
    }

    @Override
    public boolean isWithdrawn() {
        return delivery == null;
    }
}

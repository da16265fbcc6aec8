package dev.loomloop.api;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.Results;
import org.jspecify.annotations.Nullable;

/** A promise that is also the reaction which settles it, so that a {@code then} is one object. Owned by its loop. */
abstract sealed class Derived<S extends @Nullable Object, T extends @Nullable Object, F> extends Promise<T>
        implements Action {

    private @Nullable F callback;

    Derived(Promise<S> source, F callback) {
        super(source.engine);
        this.source = source;
        this.callback = callback;
    }

    /** Returns the link to run next, if that has been spared the queue. */
    abstract @Nullable Derived<?, ?, ?> react(Promise<S> settled, F callback) throws Throwable;

    @Override
    public final void run() {
        Derived<?, ?, ?> link = this;
        do {
            link = link.step();
        } while (link != null);
    }

    /** Unlinks the source and the callback first, so that the end of a chain does not keep the rest reachable. */
    @SuppressWarnings("unchecked")
    private @Nullable Derived<?, ?, ?> step() {
        Promise<S> settled = (Promise<S>) requireNonNull(source);
        F once = requireNonNull(callback);
        source = null;
        callback = null;
        try {
            return react(settled, once);
        } catch (Throwable error) {
            fail(error);
            if (settled.rejectedInScope() && settled.reason().equals(error)) {
                leaveToScope();
            }
            return null;
        }
    }

    final void followReturned(Promise<?> returned) {
        follow(requireNonNull(returned, "The callback returned null instead of a promise to follow"));
    }

    static final class Then<S extends @Nullable Object, T extends @Nullable Object>
            extends Derived<S, T, Fn<? super S, ? extends T>> {
        Then(Promise<S> source, Fn<? super S, ? extends T> callback) {
            super(source, callback);
        }

        @Override
        @Nullable
        Derived<?, ?, ?> react(Promise<S> settled, Fn<? super S, ? extends T> callback) throws Exception {
            if (settled.rejected()) {
                copy(settled);
                return null;
            }
            return fulfilAsMicrotask(Results.checkNotPromise(callback.apply(settled.value())));
        }
    }

    static final class Compose<S extends @Nullable Object, T extends @Nullable Object>
            extends Derived<S, T, Fn<? super S, ? extends Promise<? extends T>>> {
        Compose(Promise<S> source, Fn<? super S, ? extends Promise<? extends T>> callback) {
            super(source, callback);
        }

        @Override
        @Nullable
        Derived<?, ?, ?> react(Promise<S> settled, Fn<? super S, ? extends Promise<? extends T>> callback)
                throws Exception {
            if (settled.rejected()) {
                copy(settled);
            } else {
                followReturned(callback.apply(settled.value()));
            }
            return null;
        }
    }

    static final class Recover<T extends @Nullable Object> extends Derived<T, T, Recovery<Throwable, ? extends T>> {
        Recover(Promise<T> source, Recovery<Throwable, ? extends T> callback) {
            super(source, callback);
        }

        @Override
        @Nullable
        Derived<?, ?, ?> react(Promise<T> settled, Recovery<Throwable, ? extends T> callback) throws Throwable {
            if (settled.rejected()) {
                fulfil(Results.checkNotPromise(callback.apply(settled.reason())));
            } else {
                copy(settled);
            }
            return null;
        }
    }

    static final class RecoverWith<T extends @Nullable Object>
            extends Derived<T, T, Recovery<Throwable, ? extends Promise<? extends T>>> {
        RecoverWith(Promise<T> source, Recovery<Throwable, ? extends Promise<? extends T>> callback) {
            super(source, callback);
        }

        @Override
        @Nullable
        Derived<?, ?, ?> react(Promise<T> settled, Recovery<Throwable, ? extends Promise<? extends T>> callback)
                throws Throwable {
            if (settled.rejected()) {
                followReturned(callback.apply(settled.reason()));
            } else {
                copy(settled);
            }
            return null;
        }
    }

    static final class Finally<T extends @Nullable Object> extends Derived<T, T, Action> {
        Finally(Promise<T> source, Action callback) {
            super(source, callback);
        }

        @Override
        @Nullable
        Derived<?, ?, ?> react(Promise<T> settled, Action callback) throws Exception {
            callback.run();
            // JavaScript's finally passes the outcome on through a promise, which takes two more microtasks.
            follow(settled);
            return null;
        }
    }
}

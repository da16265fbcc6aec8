package dev.loomloop.api;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.Results;
import org.jspecify.annotations.Nullable;

/** A promise that is also the reaction which settles it, so that a {@code then} is one object. Owned by its loop. */
abstract sealed class Derived<S extends @Nullable Object, T extends @Nullable Object> extends Promise<T>
        implements Action {
    Derived(Promise<S> source) {
        super(source.engine);
        this.source = source;
    }

    /** Unlinks the source, so that the end of a chain does not keep the rest reachable. */
    @SuppressWarnings("unchecked")
    final Promise<S> takeSource() {
        Promise<S> settled = (Promise<S>) requireNonNull(source);
        source = null;
        return settled;
    }

    /**
     * The commonest link, which therefore has a path of its own. Its field has the callback's real type, because the
     * cast to an interface that a generic one needs would take a quarter of its time.
     */
    static final class Then<S extends @Nullable Object, T extends @Nullable Object> extends Derived<S, T> {
        private @Nullable Fn<? super S, ? extends T> callback;

        Then(Promise<S> source, Fn<? super S, ? extends T> callback) {
            super(source);
            this.callback = callback;
        }

        @Override
        public void run() {
            Then<?, ?> link = this;
            do {
                link = link.step();
            } while (link != null);
        }

        /** Returns the link to run next, if that has been spared the queue. */
        @SuppressWarnings("NullAway") // It runs once, and requireNonNull would bring the cast back.
        private @Nullable Then<?, ?> step() {
            Promise<S> settled = takeSource();
            Fn<? super S, ? extends T> once = callback;
            callback = null;
            if (settled.rejected()) {
                copy(settled);
                return null;
            }
            try {
                return fulfilAsMicrotask(Results.checkNotPromise(once.apply(settled.value())));
            } catch (Throwable error) {
                fail(error);
                return null;
            }
        }
    }

    /** Any other link: it calls its callback once, and is rejected with what that throws. */
    abstract static sealed class Step<S extends @Nullable Object, T extends @Nullable Object, F> extends Derived<S, T> {
        private @Nullable F callback;

        Step(Promise<S> source, F callback) {
            super(source);
            this.callback = callback;
        }

        abstract void react(Promise<S> settled, F callback) throws Throwable;

        @Override
        public final void run() {
            Promise<S> settled = takeSource();
            F once = requireNonNull(callback);
            callback = null;
            try {
                react(settled, once);
            } catch (Throwable error) {
                fail(error);
                if (settled.rejectedInScope() && settled.reason().equals(error)) {
                    leaveToScope();
                }
            }
        }

        final void followReturned(Promise<?> returned) {
            follow(requireNonNull(returned, "The callback returned null instead of a promise to follow"));
        }
    }

    static final class Compose<S extends @Nullable Object, T extends @Nullable Object>
            extends Step<S, T, Fn<? super S, ? extends Promise<? extends T>>> {
        Compose(Promise<S> source, Fn<? super S, ? extends Promise<? extends T>> callback) {
            super(source, callback);
        }

        @Override
        void react(Promise<S> settled, Fn<? super S, ? extends Promise<? extends T>> callback) throws Exception {
            if (settled.rejected()) {
                copy(settled);
            } else {
                followReturned(callback.apply(settled.value()));
            }
        }
    }

    static final class Recover<T extends @Nullable Object> extends Step<T, T, Recovery<Throwable, ? extends T>> {
        Recover(Promise<T> source, Recovery<Throwable, ? extends T> callback) {
            super(source, callback);
        }

        @Override
        void react(Promise<T> settled, Recovery<Throwable, ? extends T> callback) throws Throwable {
            if (settled.rejected()) {
                fulfil(Results.checkNotPromise(callback.apply(settled.reason())));
            } else {
                copy(settled);
            }
        }
    }

    static final class RecoverWith<T extends @Nullable Object>
            extends Step<T, T, Recovery<Throwable, ? extends Promise<? extends T>>> {
        RecoverWith(Promise<T> source, Recovery<Throwable, ? extends Promise<? extends T>> callback) {
            super(source, callback);
        }

        @Override
        void react(Promise<T> settled, Recovery<Throwable, ? extends Promise<? extends T>> callback) throws Throwable {
            if (settled.rejected()) {
                followReturned(callback.apply(settled.reason()));
            } else {
                copy(settled);
            }
        }
    }

    static final class Finally<T extends @Nullable Object> extends Step<T, T, Action> {
        Finally(Promise<T> source, Action callback) {
            super(source, callback);
        }

        @Override
        void react(Promise<T> settled, Action callback) throws Exception {
            callback.run();
            // JavaScript's finally passes the outcome on through a promise, which takes two more microtasks.
            follow(settled);
        }
    }
}

package dev.loomloop.api.callbacks;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Action;
import dev.loomloop.api.Callback;
import dev.loomloop.api.Fn;
import dev.loomloop.api.Registration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The race between an operation's callback, on any thread, and an abort, on the loop. Exactly one of them wins. */
final class CancellableCall<T extends @Nullable Object> implements Callback<T> {
    private final Callback<T> settle;
    private final AtomicBoolean decided = new AtomicBoolean();

    /** The loop writes it and then reads the flag; the callback sets the flag and then reads it. So one closes it. */
    private volatile @Nullable Registration listener;

    CancellableCall(Callback<T> settle) {
        this.settle = settle;
    }

    void start(Fn<Callback<T>, Action> start, AbortSignal signal) throws Exception {
        signal.throwIfAborted();
        Action cancel = requireNonNull(start.apply(this), "The function returned null instead of its cancel hook");
        listener = signal.onAbort(reason -> abort(reason, cancel));
        if (decided.get()) {
            stopListening();
        }
    }

    @Override
    public void done(@Nullable Throwable error, @Nullable T value) {
        if (decided.compareAndSet(false, true)) {
            stopListening();
            settle.done(error, value);
        }
    }

    private void abort(Throwable reason, Action cancel) {
        if (decided.compareAndSet(false, true)) {
            AbortException aborted = new AbortException(reason);
            try {
                cancel.run();
            } catch (Throwable error) {
                aborted.addSuppressed(error);
            }
            settle.done(aborted, null);
        }
    }

    private void stopListening() {
        Registration registered = listener;
        if (registered != null) {
            registered.close();
        }
    }
}

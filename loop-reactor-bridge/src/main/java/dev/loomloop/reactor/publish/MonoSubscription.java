package dev.loomloop.reactor.publish;

import dev.loomloop.api.Callback;
import dev.loomloop.api.spi.Engine;
import org.jspecify.annotations.Nullable;
import reactor.core.CoreSubscriber;

/** A subscription to one outcome, which is reported on the loop. A value waits there until it is requested. */
abstract class MonoSubscription<T> extends LoopSubscription<T> implements Callback<@Nullable T> {
    /** A value that came before the demand. Whoever takes it, under the monitor, delivers or discards it. */
    private @Nullable T early;

    MonoSubscription(Engine engine, CoreSubscriber<? super T> subscriber) {
        super(engine, subscriber);
    }

    @Override
    public final void done(@Nullable Throwable error, @Nullable T value) {
        if (error != null) {
            fail(error);
        } else if (value == null || hasDemand()) {
            complete(value);
        } else {
            synchronized (this) {
                early = value;
            }
            if (!starve() || !isOpen()) {
                onDemand();
            }
        }
    }

    @Override
    final void onDemand() {
        T value = takeEarly();
        if (value != null) {
            complete(value);
        }
    }

    @Override
    final void onAbandoned() {
        discard(takeEarly());
    }

    private synchronized @Nullable T takeEarly() {
        T value = early;
        early = null;
        return value;
    }
}

package dev.loomloop.reactor.consume;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Action;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.reactor.flow.Fields;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/**
 * Takes a Mono's outcome to the loop. It waits for completion, not for the value, so that the Mono's own clean-up has
 * been done and a failure after the value is not missed.
 */
final class MonoReceiver<T> extends Receiver<T> implements Action {
    interface Owner {
        /** On the loop, unless the receiver has been cancelled. */
        void onOutcome(MonoReceiver<?> receiver);
    }

    private static final VarHandle VALUE = Fields.handle(MethodHandles.lookup(), "value", Object.class);

    private final Owner owner;

    /** Set before a look for a cancel, and emptied after one, so no value is left. Whoever empties it discards. */
    private volatile @Nullable T value;

    MonoReceiver(Engine engine, Context context, Owner owner) {
        super(engine, context, Long.MAX_VALUE);
        this.owner = owner;
    }

    @Override
    public void onNext(T item) {
        requireNonNull(item, "item");
        if (value != null) {
            Operators.onNextDropped(item, currentContext());
            return;
        }
        value = item;
        if (isCancelled()) {
            dropUndelivered();
        }
    }

    @Override
    void onTerminated() {
        if (isCancelled() || !engine.runOnLoop(this)) {
            dropUndelivered();
        }
    }

    @Override
    public void run() {
        if (!isCancelled()) {
            owner.onOutcome(this);
        }
    }

    /** After the outcome, for an owner that will not cancel any more. */
    @Nullable
    T value() {
        return value;
    }

    @Override
    void discardItems() {
        Operators.onDiscard(VALUE.getAndSet(this, (Object) null), currentContext());
    }
}

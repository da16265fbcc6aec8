package dev.loomloop.reactor.consume;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Action;
import dev.loomloop.api.spi.Engine;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/**
 * Takes a Mono's outcome to the loop. It waits for completion, not for the value, so that the Mono's own clean-up has
 * been done and a failure after the value is not missed.
 */
final class MonoReceiver<T> extends Receiver<T> implements Action {
    private final Consumer<MonoReceiver<T>> onOutcome;

    /** Whoever empties it has the value, to return or to discard. */
    private final AtomicReference<@Nullable T> value = new AtomicReference<>();

    /** @param onOutcome runs on the loop, unless this has been cancelled */
    MonoReceiver(Engine engine, Context context, Consumer<MonoReceiver<T>> onOutcome) {
        super(engine, context, Long.MAX_VALUE);
        this.onOutcome = onOutcome;
    }

    @Override
    public void onNext(T item) {
        if (!value.compareAndSet(null, requireNonNull(item, "item"))) {
            Operators.onNextDropped(item, currentContext());
        } else if (isCancelled()) {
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
            onOutcome.accept(this);
        }
    }

    @Nullable
    T takeValue() {
        return value.getAndSet(null);
    }

    @Override
    void discardItems() {
        Operators.onDiscard(takeValue(), currentContext());
    }
}

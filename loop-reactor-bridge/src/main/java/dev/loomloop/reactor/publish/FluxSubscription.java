package dev.loomloop.reactor.publish;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Yielder;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Chain;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Results;
import dev.loomloop.api.spi.Wait;
import dev.loomloop.reactor.context.ThreadLocals;
import dev.loomloop.reactor.flow.Pacer;
import dev.loomloop.reactor.flow.Pause;
import org.jspecify.annotations.Nullable;
import reactor.core.CoreSubscriber;

/**
 * A subscription to what a body emits. Each item given to {@link #emit} is delivered or discarded, never both. Owned by
 * the loop.
 */
final class FluxSubscription<T> extends LoopSubscription<T> implements Yielder<T> {
    private final OwnedBody<@Nullable Void> body;
    private final Pacer pacer = new Pacer();

    /** The producer may share its yielder with other bodies. They get demand in order. */
    private final Chain<DemandWait> waits = new Chain<>();

    // The subscription's own body while it runs. Comparing threads spares each item the look-up of its caller.
    private @Nullable Thread producerThread;
    private @Nullable AsyncBody producer;

    /** The subscriber is in {@code onNext}, which can start other bodies or wait. */
    private boolean delivering;

    /** The count of delivered items at which to call the pacer. */
    private long paceAt = Pacer.FIRST_STRIDE;

    /** Up to this count there is demand, nobody waits for it, and the pacer is not due. */
    private long quickUntil;

    private boolean producerEnded;
    private @Nullable Throwable failure;

    FluxSubscription(Engine engine, CoreSubscriber<? super T> subscriber, Handler<? super FluxSubscription<T>> code) {
        super(engine, subscriber);
        body = new OwnedBody<@Nullable Void>(engine, context, Results.returningNull(() -> produce(code)));
    }

    @Override
    void onStart() {
        body.start((error, _) -> onProducerEnd(error));
    }

    private void produce(Handler<? super FluxSubscription<T>> code) throws Exception {
        producer = AsyncBody.current("flux");
        producerThread = Thread.currentThread();
        // With a signal the loop knows this body's abort for its own, also when emit throws it in another body.
        producer.signal();
        code.accept(this);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void emit(T item) {
        requireNonNull(item, "A Flux cannot carry null: the item is null");
        boolean own = Thread.currentThread() == producerThread;
        try {
            AsyncBody caller = own ? requireNonNull(producer) : otherCaller();
            caller.checkAbort();
            if (delivered >= quickUntil || delivering || !seemsOpen()) {
                admit(caller);
            }
        } catch (Throwable refused) {
            discard(item);
            throw refused;
        }
        if (own) {
            deliver(item);
        } else {
            try (var _ = ThreadLocals.restoreFrom(context)) {
                deliver(item);
            } finally {
                if (producerEnded) {
                    terminate();
                }
            }
        }
    }

    private void admit(AsyncBody caller) {
        // A body that ignores the refusals and goes on must not freeze the loop either.
        if (!delivering && (delivered >= paceAt || !isOpen())) {
            int stride = pacer.pace();
            paceAt = delivered + stride;
        }
        if (!mayDeliver() || !waits.isEmpty()) {
            awaitTurn(caller);
        }
        quickUntil = waits.isEmpty() ? Math.min(requested(), paceAt) : 0;
    }

    /** For the producer: returns when the next {@link #emit} will not have to wait for the subscriber. */
    void awaitDemand() {
        if (!mayDeliver()) {
            awaitTurn(requireNonNull(producer));
        }
    }

    private AsyncBody otherCaller() {
        AsyncBody caller = AsyncBody.current("emit");
        engine.checkCurrent("This Flux's yielder");
        return caller;
    }

    private boolean mayDeliver() {
        return isOpen() && hasDemand() && !delivering && !producerEnded;
    }

    private void deliver(T item) {
        delivered++;
        delivering = true;
        try {
            subscriber.onNext(item);
        } finally {
            delivering = false;
        }
    }

    private void awaitTurn(AsyncBody caller) {
        DemandWait turn = new DemandWait(caller);
        Chain.Link<DemandWait> place = waits.add(turn);
        try {
            while (true) {
                checkUsable(caller);
                if (waits.first() == turn && (hasDemand() || !starve())) {
                    return;
                }
                turn.await();
            }
        } finally {
            place.remove();
            releaseLoop();
            wakeFirst();
        }
    }

    private void checkUsable(AsyncBody caller) {
        // Read once, because a cancellation can come at any moment.
        boolean ended = !isOpen();
        if (ended && isCancelled()) {
            // The cancellation may still be on its way to the loop.
            AbortException reason = body.abort();
            caller.checkAbort();
            throw new AbortException(reason);
        }
        caller.checkAbort();
        if (producerEnded || ended) {
            throw new IllegalStateException(
                    "This Flux has ended and takes no more items. Its body must wait for all that emit.");
        }
        if (delivering) {
            throw new IllegalStateException("emit was called while the subscriber was still handling the previous item."
                    + " An operator after flux must neither emit nor await.");
        }
    }

    private void wakeFirst() {
        DemandWait first = waits.first();
        if (first != null) {
            first.wake();
        }
    }

    @Override
    void onDemand() {
        wakeFirst();
    }

    @Override
    void onCancel() {
        body.abort();
        wakeFirst();
    }

    private void onProducerEnd(@Nullable Throwable error) {
        producerThread = null;
        producerEnded = true;
        failure = error;
        wakeFirst();
        if (!delivering) {
            terminate();
        }
    }

    private void terminate() {
        if (failure == null) {
            complete(null);
        } else {
            fail(failure);
        }
    }

    /** A body's place in the queue, which it keeps however often it is woken. */
    private static final class DemandWait {
        private final AsyncBody caller;
        private @Nullable Wait wait;

        DemandWait(AsyncBody caller) {
            this.caller = caller;
        }

        void await() {
            wait = new Pause(caller, "a Reactor subscriber's demand");
            wait.await();
        }

        void wake() {
            if (wait != null) {
                wait.grant();
            }
        }
    }
}

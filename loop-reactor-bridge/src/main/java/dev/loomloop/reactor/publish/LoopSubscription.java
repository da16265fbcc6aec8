package dev.loomloop.reactor.publish;

import dev.loomloop.api.Handle;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.reactor.context.ThreadLocals;
import dev.loomloop.reactor.flow.Fields;
import dev.loomloop.reactor.flow.Undelivered;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/**
 * The protocol between a subscriber on any thread and a source on a loop. Plain fields belong to the loop.
 *
 * <p><b>The end.</b> Completion, failure, cancellation and the loop's end race for {@link #state}, and only the winner
 * acts. The loop's end is the one signal that may come from another thread: by then the loop is gone or stuck.
 *
 * <p><b>The start.</b> The loop sets {@link #started} and then reads the state; a cancellation changes the state and
 * then reads the flag. So a source is either never started or told, and only accepted work adds to the loop's queue.
 *
 * <p><b>Demand.</b> The loop sets {@link #starved} and then reads {@link #requested}; a subscriber adds to that and then
 * reads the flag. So at least one of them sees the other, and no wake-up is lost.
 */
abstract class LoopSubscription<T> implements Subscription {
    private static final int OPEN = 0;
    private static final int CANCELLED = 1;
    private static final int TERMINATED = 2;

    private static final VarHandle STATE = Fields.handle(MethodHandles.lookup(), "state", int.class);
    private static final VarHandle REQUESTED = Fields.handle(MethodHandles.lookup(), "requested", long.class);

    final Engine engine;
    final CoreSubscriber<? super T> subscriber;
    final Context context;

    /** Leaves {@code OPEN} once, by compare-and-set, from any thread. */
    private volatile int state;

    /** Set by the loop. */
    private volatile boolean started;

    /** All demand so far. It only grows, so the loop need not write to it for each item. */
    private volatile long requested;

    /** Set by the loop, and cleared by it or by a subscriber that then wakes it. */
    private volatile boolean starved;

    /** Written by the subscribing thread, which then looks at the state. */
    private volatile @Nullable Registration endListener;

    /** How many items have been delivered. */
    long delivered;

    private @Nullable Handle hold;

    LoopSubscription(Engine engine, CoreSubscriber<? super T> subscriber) {
        this.engine = engine;
        this.subscriber = subscriber;
        this.context = subscriber.currentContext();
    }

    /** On the loop, unless the subscription has already ended. What it throws goes to the subscriber. */
    abstract void onStart();

    /** On the loop: there may be demand now. */
    abstract void onDemand();

    /** On the loop: the subscriber has cancelled, after the start or just before it. */
    abstract void onCancel();

    /** On any thread: nothing more will be delivered, for a reason other than completion. */
    void onAbandoned() {}

    /**
     * Goes through the loop's queue even from the loop itself. Starting at once would let {@code repeat} starve the
     * timers, and would run a body under whatever locks the subscriber holds.
     */
    void enqueue(Runnable start) {
        engine.loop().execute(start);
    }

    /** On the subscribing thread, once. */
    final void submit() {
        subscriber.onSubscribe(this);
        try {
            enqueue(this::start);
        } catch (RejectedExecutionException refused) {
            if (isOpen()) {
                fail(refused);
            }
        }
        failIfLoopEnds();
        BlockedCaller.spinFor(subscriber);
    }

    private void start() {
        started = true;
        try {
            if (isOpen()) {
                onStart();
            }
        } catch (Throwable error) {
            fail(error);
        }
    }

    /** Makes sure that the subscriber does not outwait the loop. */
    private void failIfLoopEnds() {
        if (isOpen()) {
            endListener = engine.onEnd(this::onLoopEnd);
            if (!isOpen()) {
                stopListening();
            }
        }
    }

    private void onLoopEnd(Throwable error) {
        if (leaveOpen(TERMINATED)) {
            onAbandoned();
            signalError(error);
        }
    }

    @Override
    public final void request(long count) {
        if (!Operators.validate(count)) {
            return;
        }
        long before;
        do {
            before = requested;
        } while (before != Long.MAX_VALUE && !REQUESTED.compareAndSet(this, before, Operators.addCap(before, count)));
        if (starved) {
            starved = false;
            engine.runOnLoop(() -> {
                releaseLoop();
                onDemand();
            });
        }
    }

    @Override
    public final void cancel() {
        if (leaveOpen(CANCELLED)) {
            onAbandoned();
            if (started) {
                engine.runOnLoop(() -> {
                    releaseLoop();
                    onCancel();
                });
            }
        }
    }

    final boolean isOpen() {
        return state == OPEN;
    }

    /** {@link #isOpen} without its ordering, for each item: a cancellation need only be seen soon. */
    final boolean seemsOpen() {
        return (int) STATE.getOpaque(this) == OPEN;
    }

    final boolean isCancelled() {
        return state == CANCELLED;
    }

    final long requested() {
        return requested;
    }

    final boolean hasDemand() {
        return requested > delivered;
    }

    /** Returns false if there is demand after all. Otherwise the loop stays alive until {@link #onDemand}. */
    final boolean starve() {
        starved = true;
        if (hasDemand()) {
            return false;
        }
        if (hold == null && isOpen()) {
            hold = engine.hold("Reactor subscriber's demand");
        }
        return true;
    }

    final void releaseLoop() {
        if (hold != null) {
            hold.cancel();
            hold = null;
        }
    }

    /** Completes, after the given value if there is one. */
    final void complete(@Nullable T last) {
        if (!STATE.compareAndSet(this, OPEN, TERMINATED)) {
            discard(last);
            return;
        }
        try (var _ = restoreForLastSignal()) {
            if (last != null) {
                subscriber.onNext(last);
            }
            subscriber.onComplete();
        } finally {
            // Afterwards, because it touches memory that the subscribing thread wrote last.
            stopListening();
        }
    }

    final void fail(Throwable error) {
        if (leaveOpen(TERMINATED)) {
            signalError(error);
        } else {
            Undelivered.report(error, context);
        }
    }

    void discard(@Nullable T value) {
        Operators.onDiscard(value, context);
    }

    private void signalError(Throwable error) {
        try (var _ = restoreForLastSignal()) {
            subscriber.onError(error);
        }
    }

    /** An accessor that throws must not keep the end from the subscriber, who would wait for ever. */
    private @Nullable Registration restoreForLastSignal() {
        try {
            return ThreadLocals.restoreFrom(context);
        } catch (RuntimeException error) {
            Operators.onErrorDropped(error, context);
            return null;
        }
    }

    private boolean leaveOpen(int next) {
        if (!STATE.compareAndSet(this, OPEN, next)) {
            return false;
        }
        stopListening();
        return true;
    }

    private void stopListening() {
        Registration listener = endListener;
        if (listener != null) {
            listener.close();
        }
    }
}

package dev.loomloop.reactor.consume;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.Engine;
import dev.loomloop.reactor.flow.Fields;
import dev.loomloop.reactor.flow.Undelivered;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/** A subscriber that works for a loop. Signals come on any thread, and so may {@link #cancel}. */
abstract class Receiver<T> implements CoreSubscriber<T> {
    private static final Subscription CANCELLED = Operators.cancelledSubscription();
    private static final VarHandle UPSTREAM = Fields.handle(MethodHandles.lookup(), "upstream", Subscription.class);

    final Engine engine;
    private final Context context;
    private final long initialDemand;

    /** Null until subscribed. Once it is {@code CANCELLED} it stays so. */
    private volatile @Nullable Subscription upstream;

    /** Written by the publisher's last signal, after {@link #failure}. */
    private volatile boolean terminated;

    private @Nullable Throwable failure;

    Receiver(Engine engine, Context context, long initialDemand) {
        this.engine = engine;
        this.context = context;
        this.initialDemand = initialDemand;
    }

    /** On the publisher's thread, once: it has completed or failed. */
    abstract void onTerminated();

    /** On any thread, perhaps several at once: discards the items that have come, each of them once. */
    abstract void discardItems();

    @Override
    public final Context currentContext() {
        return context;
    }

    @Override
    public final void onSubscribe(Subscription subscription) {
        if (UPSTREAM.compareAndSet(this, (Subscription) null, requireNonNull(subscription, "subscription"))) {
            subscription.request(initialDemand);
        } else {
            subscription.cancel();
        }
    }

    @Override
    public final void onComplete() {
        if (!terminated) {
            terminated = true;
            onTerminated();
        }
    }

    @Override
    public final void onError(Throwable error) {
        requireNonNull(error, "error");
        if (terminated) {
            Operators.onErrorDropped(error, context);
        } else {
            failure = error;
            onComplete();
        }
    }

    final boolean isTerminated() {
        return terminated;
    }

    /** The failure, for the first caller after the termination. */
    final @Nullable Throwable takeFailure() {
        if (!terminated || failure == null) {
            return null;
        }
        synchronized (this) {
            Throwable taken = failure;
            failure = null;
            return taken;
        }
    }

    final void request(long count) {
        if (!terminated) {
            requireNonNull(upstream).request(count);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    final boolean isCancelled() {
        return upstream == CANCELLED;
    }

    /** Stops the publisher, and gives up on what it has sent. */
    final void cancel() {
        Subscription subscription = (Subscription) UPSTREAM.getAndSet(this, CANCELLED);
        try {
            if (subscription != null && !terminated) {
                subscription.cancel();
            }
        } catch (RuntimeException error) {
            // This runs inside an abort, which must go on to its other listeners.
            Operators.onErrorDropped(error, context);
        }
        dropUndelivered();
    }

    final void dropUndelivered() {
        discardItems();
        Throwable undelivered = takeFailure();
        if (undelivered != null) {
            Undelivered.report(undelivered, context);
        }
    }

    /** Stops the publisher, and keeps what it has sent. */
    final void cancelUpstream() {
        requireNonNull(upstream).cancel();
    }
}

package dev.loomloop.reactor.publish;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Callback;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.reactor.context.SubscriberContext;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** The body that one subscription runs. Owned by the loop once it has been submitted. */
final class OwnedBody<R extends @Nullable Object> implements Runnable {
    private final LoopSubscription<?> owner;
    private final Callable<R> code;
    private final Callback<R> outcome;
    private @Nullable AsyncBody body;
    private @Nullable AbortException abortReason;

    /** On the subscribing thread, whose locals it captures. The outcome is not reported if the body is never started. */
    OwnedBody(LoopSubscription<?> owner, Callable<R> code, Callback<R> outcome) {
        this.owner = owner;
        this.code = owner.engine.carry(() -> SubscriberContext.call(owner.context, code));
        this.outcome = outcome;
    }

    /**
     * Goes through the loop's queue even from the loop itself. Starting at once would let {@code repeat} starve the
     * timers, and would run the body under whatever locks the subscriber holds.
     */
    void submit() {
        owner.subscriber.onSubscribe(owner);
        try {
            owner.engine.loop().execute(this);
        } catch (RejectedExecutionException refused) {
            if (owner.isOpen()) {
                owner.fail(refused);
            }
        }
        owner.failIfLoopEnds();
    }

    @Override
    public void run() {
        if (!owner.isOpen()) {
            return;
        }
        try {
            body = owner.engine.newBody(code, outcome);
            body.start();
        } catch (Throwable error) {
            owner.fail(error);
        }
    }

    /** Returns the reason, which is the same each time. */
    AbortException abort() {
        if (abortReason == null) {
            abortReason = new AbortException("The subscription was cancelled");
            if (body != null) {
                body.abort(abortReason);
            }
        }
        return abortReason;
    }
}

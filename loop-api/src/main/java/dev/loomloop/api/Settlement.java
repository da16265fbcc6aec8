package dev.loomloop.api;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.Engine;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The state of a {@link Promise}: its outcome and who waits for it. Owned by the promise's loop.
 *
 * <p>With compressed references an instance takes 32 bytes, and that includes the callback of a {@link Derived}.
 */
abstract sealed class Settlement<T extends @Nullable Object> permits Promise {
    private static final byte PENDING = 0;
    private static final byte FULFILLED = 1;
    private static final byte REJECTED = 2;

    /** Rejected with a failure that a scope reports, so that no promise it passes through counts as unhandled. */
    private static final byte REJECTED_IN_SCOPE = 3;

    private static final byte UNHANDLED = 0;
    private static final byte HANDLED = 1;
    private static final byte REPORTED = 2;

    final Engine engine;

    /** While pending: null, one reaction or {@link Reactions}. Afterwards the value or the reason. */
    private @Nullable Object content;

    /** The promise that this one is subscribed to, until that one's outcome has been taken. */
    @Nullable
    Settlement<?> source;

    private byte state;
    private byte handling;

    /** One of the states of {@link Interest}. */
    byte interest = Interest.WANTED;

    /** An await has added its frames to the reason. */
    private boolean traced;

    Settlement(Engine engine) {
        this.engine = engine;
    }

    final boolean pending() {
        return state == PENDING;
    }

    final boolean rejected() {
        return state >= REJECTED;
    }

    final boolean rejectedInScope() {
        return state == REJECTED_IN_SCOPE;
    }

    /** For a promise that has just been rejected. */
    final void leaveToScope() {
        state = REJECTED_IN_SCOPE;
        handling = HANDLED;
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Null only if T admits it.
    final T value() {
        return (T) content;
    }

    final Throwable reason() {
        return (Throwable) requireNonNull(content);
    }

    final void fulfil(@Nullable Object value) {
        settle(FULFILLED, value);
    }

    /** As the last act of a microtask. Returns the only reaction, instead of queueing it, if it would be next anyway. */
    final Derived.@Nullable Then<?, ?> fulfilAsMicrotask(@Nullable Object value) {
        if (content instanceof Derived.Then<?, ?> next && engine.beginNextMicrotask()) {
            content = value;
            state = FULFILLED;
            return next;
        }
        fulfil(value);
        return null;
    }

    final void fail(Throwable reason) {
        engine.noteFailure(reason);
        if (!settle(REJECTED, reason) && handling == UNHANDLED) {
            checkHandledAfterDrain();
        }
    }

    final void checkHandledAfterDrain() {
        engine.afterDrain(this::reportIfUnhandled);
    }

    /** For a promise that has settled. */
    final void tell(Callback<? super T> outcome) {
        if (rejected()) {
            outcome.done(reason(), null);
        } else {
            outcome.done(null, value());
        }
    }

    final void complete(@Nullable Throwable error, @Nullable Object value) {
        if (error == null) {
            fulfil(value);
        } else {
            fail(error);
        }
    }

    final void copy(Settlement<?> settled) {
        complete(settled.rejected() ? settled.reason() : null, settled.content);
        if (settled.rejectedInScope()) {
            leaveToScope();
        }
    }

    /** Returns whether anybody was told. */
    private boolean settle(byte outcome, @Nullable Object result) {
        Object reactions = content;
        content = result;
        state = outcome;
        if (reactions == null) {
            return false;
        }
        if (reactions instanceof Reactions many) {
            return many.dispatch(engine);
        }
        Reactions.dispatch(engine, (Action) reactions);
        return true;
    }

    private void reportIfUnhandled() {
        if (handling == UNHANDLED) {
            handling = REPORTED;
            engine.unhandledRejection(reason());
        }
    }

    final void markHandled() {
        if (handling == REPORTED) {
            engine.rejectionHandled(reason());
        }
        handling = HANDLED;
    }

    /** Subscribes a reaction that counts as handling a rejection even if it is withdrawn later. */
    final void handle(Action reaction) {
        markHandled();
        subscribe(reaction);
    }

    final void subscribe(Action reaction) {
        if (state != PENDING) {
            engine.microtask(reaction);
            return;
        }
        boolean wanted = Interest.isWanted(interest);
        if (content == null) {
            content = reaction;
        } else if (content instanceof Reactions many) {
            many.add(reaction);
        } else {
            content = new Reactions((Action) content, wanted, reaction);
        }
        if (!wanted) {
            Interest.changed(this, true);
        }
    }

    /** Forgets a reaction that now says it is withdrawn. */
    final void withdraw(boolean wasInterested) {
        if (state != PENDING) {
            return;
        }
        if (content instanceof Reactions many) {
            many.noteWithdrawn();
        } else {
            content = null;
        }
        if (wasInterested && flipsOn(false)) {
            Interest.changed(this, false);
        }
    }

    /** Drops every reaction but the waiting bodies. */
    final void keepOnlyWaiters() {
        if (content instanceof Reactions many) {
            many.retain(reaction -> reaction instanceof Waiter);
        } else if (!(content instanceof Waiter)) {
            content = null;
        }
        handling = UNHANDLED;
    }

    /** Takes the other promise's outcome, two microtasks after it has one at the earliest, as in JavaScript. */
    final void follow(Settlement<?> other) {
        checkCanFollow(other);
        engine.microtask(() -> {
            source = other;
            other.handle(() -> {
                source = null;
                copy(other);
            });
            if (abandoned() && other.flipsOn(false)) {
                Interest.changed(other, false);
            }
        });
    }

    @SuppressWarnings("ReferenceEquality")
    final void checkCanFollow(Settlement<?> other) {
        if (other == this) {
            throw new IllegalArgumentException("A promise cannot follow itself: it would never settle");
        }
        other.checkBelongsTo(engine);
    }

    @SuppressWarnings("ReferenceEquality")
    final void checkBelongsTo(Engine expected) {
        if (engine != expected) {
            throw new IllegalStateException("This promise belongs to another loop. Pass it between loops as"
                    + " promise.toCompletableFuture(), and await that or wrap it with Promise.from.");
        }
    }

    /** True for the first caller only, so that a reason does not grow with the number of waiters. */
    final boolean claimTrace() {
        boolean first = !traced;
        traced = true;
        return first;
    }

    /** There were reactions, each has been withdrawn or is abandoned too, and the promises upstream know that. */
    final boolean abandoned() {
        return interest == Interest.ABANDONED;
    }

    /** Notes that one reaction gained or lost interest, and returns whether that changes whether any has it. */
    final boolean flipsOn(boolean interested) {
        if (state != PENDING) {
            return false;
        }
        boolean wanted = content instanceof Reactions many ? many.noteInterest(interested) : interested;
        return wanted != Interest.isWanted(interest);
    }

    /** Called when {@link #abandoned} has changed. Adds the promises that this one waits for. */
    void onAbandonedChange(Queue<Settlement<?>> sources) {
        if (source != null) {
            sources.add(source);
        }
    }

    /** How many promises it waits for. */
    int sourceCount() {
        return source == null ? 0 : 1;
    }

    /** What a dump calls it: the start of its chain, which is what the chain really waits for. */
    final String describe() {
        Settlement<?> start = this;
        // Bounded, because promises can follow each other in a circle.
        for (int links = 0; links < 1_000 && start.source != null; links++) {
            start = start.source;
        }
        return start.kind();
    }

    String kind() {
        return "a promise";
    }

    @Override
    public String toString() {
        return pending() ? "Promise { <pending> }" : "Promise { " + (rejected() ? "<rejected> " : "") + content + " }";
    }
}

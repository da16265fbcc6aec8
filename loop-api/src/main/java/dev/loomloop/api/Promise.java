package dev.loomloop.api;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Results;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A value or a failure that a loop will have later, with JavaScript's order and microtask counts. Null is a legal value.
 *
 * <p>A promise belongs to the loop that made it. Except for {@link #loop} and {@link #toCompletableFuture}, every method throws
 * {@link IllegalStateException} on another thread. Callbacks run as microtasks, in the {@link AsyncLocal} context that
 * registered them, and what they throw rejects the promise returned for them. A rejection that has no callback or
 * waiter by the end of the drain is reported as unhandled. Nothing cancels a promise.
 *
 * <p>A promise is never the value of another: use {@link #thenCompose} or {@link Deferred#follow}.
 */
public sealed class Promise<T extends @Nullable Object> extends Settlement<T>
        permits Derived, Combinator, BodyPromise, ExternalPromise {

    /** The values of two promises. */
    public record Two<A extends @Nullable Object, B extends @Nullable Object>(A first, B second) {}

    /** The values of three promises. */
    public record Three<A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object>(
            A first, B second, C third) {}

    Promise(Engine engine) {
        super(engine);
    }

    /** A promise that already has the value. */
    public static <T extends @Nullable Object> Promise<T> resolve(T value) {
        Promise<T> promise = new Promise<>(Engine.current());
        promise.fulfil(Results.checkNotPromise(value));
        return promise;
    }

    /** A promise that has already failed. */
    public static <T extends @Nullable Object> Promise<T> reject(Throwable reason) {
        Promise<T> promise = new Promise<>(Engine.current());
        promise.fail(requireNonNull(reason, "reason"));
        return promise;
    }

    /** A pending promise with the means to settle it. */
    public static <T extends @Nullable Object> Deferred<T> withResolvers() {
        return new Deferred<>(new Promise<T>(Engine.current()));
    }

    /**
     * JavaScript's {@code new Promise}: calls the executor at once. What it throws rejects the promise or, if that is
     * already decided, is logged.
     */
    public static <T extends @Nullable Object> Promise<T> create(Handler<Deferred<T>> executor) {
        return Promise.<T>withResolvers().settleWith(requireNonNull(executor, "executor"));
    }

    /** JavaScript's {@code Promise.try}: calls the function at once, and gives its result or failure as a promise. */
    public static <T extends @Nullable Object> Promise<T> attempt(Callable<T> function) {
        requireNonNull(function, "function");
        return create(deferred -> deferred.resolve(function.call()));
    }

    /** {@link #attempt(Callable)} for a function with no result. */
    public static Promise<@Nullable Void> attempt(Action function) {
        return attempt(Results.returningNull(function));
    }

    /**
     * The outcome of a stage, with {@link CompletionException} unwrapped. A completion on another thread arrives in
     * poll. The loop stays alive for it as {@link Deferred#external} describes. The stage is never cancelled.
     */
    public static <T extends @Nullable Object> Promise<T> from(CompletionStage<? extends T> stage) {
        requireNonNull(stage, "stage");
        return Deferred.<T>external("CompletionStage").settleWith(deferred -> Stages.pipe(stage, deferred));
    }

    /**
     * Calls {@code start} at once with an error-first callback, which may be called from any thread. Its first call
     * settles the promise, and the error of a later one is logged. The loop stays alive for it as {@link Deferred#external} describes.
     */
    public static <T extends @Nullable Object> Promise<T> fromCallback(Handler<Callback<T>> start) {
        requireNonNull(start, "start");
        return Deferred.<T>external("callback").settleWith(deferred -> start.accept(deferred.asCallbackThatWarns()));
    }

    /** The values in the order of the promises, or the first failure. Later failures count as handled. */
    public static <T extends @Nullable Object> Promise<List<T>> all(
            Collection<? extends Promise<? extends T>> promises) {
        return new Combinator.All<T, List<T>>(promises, values -> values).start();
    }

    /** {@link #all(Collection)} for two types. */
    @SuppressWarnings("unchecked")
    public static <A extends @Nullable Object, B extends @Nullable Object> Promise<Two<A, B>> all(
            Promise<A> first, Promise<B> second) {
        return new Combinator.All<@Nullable Object, Two<A, B>>(
                        Arrays.asList(first, second), values -> new Two<>((A) values.get(0), (B) values.get(1)))
                .start();
    }

    /** {@link #all(Collection)} for three types. */
    @SuppressWarnings("unchecked")
    public static <A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object>
            Promise<Three<A, B, C>> all(Promise<A> first, Promise<B> second, Promise<C> third) {
        return new Combinator.All<@Nullable Object, Three<A, B, C>>(
                        Arrays.asList(first, second, third),
                        values -> new Three<>((A) values.get(0), (B) values.get(1), (C) values.get(2)))
                .start();
    }

    /** Every outcome, in the order of the promises. It never fails. */
    public static <T extends @Nullable Object> Promise<List<Settled<T>>> allSettled(
            Collection<? extends Promise<? extends T>> promises) {
        return new Combinator.AllSettled<T>(promises).start();
    }

    /** The first outcome; with no promises it stays pending. The losers count as handled and keep no link to the race. */
    public static <T extends @Nullable Object> Promise<T> race(Collection<? extends Promise<? extends T>> promises) {
        return new Combinator.Race<T>(promises).start();
    }

    /** The first value, or an {@link AggregateException} if all fail. It lets go of its losers as {@link #race} does. */
    public static <T extends @Nullable Object> Promise<T> any(Collection<? extends Promise<? extends T>> promises) {
        return new Combinator.Any<T>(promises).start();
    }

    /** Maps the value. A failure passes through. */
    public final <R extends @Nullable Object> Promise<R> then(Fn<? super T, ? extends R> onValue) {
        return chain(new Derived.Then<T, R>(this, requireNonNull(onValue, "onValue")));
    }

    /** Consumes the value. A failure passes through. */
    public final Promise<@Nullable Void> thenAccept(Handler<? super T> onValue) {
        requireNonNull(onValue, "onValue");
        return this.<@Nullable Void>then(value -> {
            onValue.accept(value);
            return null;
        });
    }

    /** Follows the promise that the function returns. A failure passes through. */
    public final <R extends @Nullable Object> Promise<R> thenCompose(
            Fn<? super T, ? extends Promise<? extends R>> onValue) {
        return chain(new Derived.Compose<T, R>(this, requireNonNull(onValue, "onValue")));
    }

    /** JavaScript's {@code catch}: replaces a failure with a value. A value passes through. */
    public final Promise<T> recover(Recovery<Throwable, ? extends T> onError) {
        return chain(new Derived.Recover<T>(this, requireNonNull(onError, "onError")));
    }

    /** Replaces a failure of the given type with a value. Anything else passes through. */
    public final <E extends Throwable> Promise<T> recover(Class<E> type, Recovery<? super E, ? extends T> onError) {
        requireNonNull(type, "type");
        requireNonNull(onError, "onError");
        return recover(error -> {
            if (!type.isInstance(error)) {
                throw error;
            }
            return onError.apply(type.cast(error));
        });
    }

    /** On a failure, follows the promise that the function returns. A value passes through. */
    public final Promise<T> recoverWith(Recovery<Throwable, ? extends Promise<? extends T>> onError) {
        return chain(new Derived.RecoverWith<T>(this, requireNonNull(onError, "onError")));
    }

    /** Runs the action on either outcome, which then passes through, unless the action throws. */
    public final Promise<T> andFinally(Action action) {
        return chain(new Derived.Finally<T>(this, requireNonNull(action, "action")));
    }

    /**
     * This promise's outcome, or a {@link DeadlineException} if that takes longer than the limit. The work behind the
     * promise goes on; {@link Async#withTimeout} stops it.
     */
    public final Promise<T> timeout(Duration limit) {
        return new Combinator.Race<T>(List.of(this)).startWithin(limit);
    }

    /** {@link #timeout(Duration)} in milliseconds. */
    public final Promise<T> timeout(long millis) {
        return timeout(Duration.ofMillis(millis));
    }

    /**
     * A future that completes on the loop with this promise's outcome, or fails if the loop ends first. Safe from any
     * thread. A rejection counts as handled. Cancelling the future leaves the promise alone.
     *
     * @throws java.util.concurrent.RejectedExecutionException on another thread, if the loop's queue is full
     */
    public final CompletableFuture<T> toCompletableFuture() {
        return Stages.toFuture(this);
    }

    /**
     * Gives the outcome to the callback as a microtask, for adapters to other libraries. Unlike {@link #then} it can be
     * withdrawn, on the loop, and a rejection counts as handled only if the callback is told of it.
     */
    public final Registration observe(Callback<? super T> outcome) {
        engine.checkCurrent("This promise");
        return Observer.subscribe(this, requireNonNull(outcome, "outcome"));
    }

    /** The loop that this promise belongs to. Safe from any thread. */
    public final Loop loop() {
        return engine.loop();
    }

    private <R extends @Nullable Object> Promise<R> chain(Derived<T, R> derived) {
        engine.checkCurrent("This promise");
        handle(engine.bind(derived));
        return derived;
    }
}

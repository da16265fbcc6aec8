package dev.loomloop.api.callbacks;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Action;
import dev.loomloop.api.Async;
import dev.loomloop.api.Callback;
import dev.loomloop.api.Fn;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Promise;
import dev.loomloop.api.spi.DirectStyle;
import dev.loomloop.api.spi.Engine;
import java.nio.channels.CompletionHandler;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Adapters between callback APIs and promises; made for a static import.
 *
 * <p>Those that give a promise build on {@link Promise#fromCallback}, and are called on a loop. They start the
 * operation at once, and what that throws rejects the promise. The callback may come from any thread, synchronously,
 * twice or never. Its first call settles the promise, in poll if it comes from another thread. Until then the loop
 * stays alive, unless all who waited have been aborted or have lost a race.
 *
 * <p>The functions that {@code promisify} and {@code callbackify} return belong to no loop, so they can be constants.
 * Each call acts on the caller's loop.
 */
public final class Callbacks {
    private Callbacks() {}

    /** A promise for an operation that takes one callback for its value and one for its failure. */
    public static <T extends @Nullable Object> Promise<T> fromPair(Call2<Consumer<T>, Consumer<Throwable>> start) {
        requireNonNull(start, "start");
        return Promise.fromCallback(done -> start.call(value -> done.done(null, value), error -> fail(done, error)));
    }

    /** A promise for an operation of {@code java.nio.channels}. Give the operation null as its attachment. */
    public static <T extends @Nullable Object> Promise<T> fromCompletionHandler(
            Handler<CompletionHandler<T, @Nullable Void>> start) {
        requireNonNull(start, "start");
        return Promise.fromCallback(done -> start.accept(completionHandler(done)));
    }

    /**
     * A promise for an operation that can be cancelled. If the signal aborts before the callback is called, the hook
     * runs once, on the loop, and the promise is rejected with an {@link AbortException}. What the hook throws is
     * suppressed on that. If the signal has already aborted, the operation is not started.
     *
     * @param start starts the operation and returns its cancel hook
     */
    public static <T extends @Nullable Object> Promise<T> fromCancellable(
            Fn<Callback<T>, Action> start, AbortSignal signal) {
        requireNonNull(start, "start");
        requireNonNull(signal, "signal");
        return Promise.fromCallback(done -> new CancellableCall<T>(done).start(start, signal));
    }

    /**
     * Waits for {@link #fromCancellable} on the calling body, whose abort runs the hook. An outcome that was reported
     * before the abort is not lost: it is returned, and the next wait throws.
     */
    public static <T extends @Nullable Object> T awaitCancellable(Fn<Callback<T>, Action> start) {
        return DirectStyle.await("awaitCancellable", signal -> fromCancellable(start, signal));
    }

    /** The callback as a handler that ignores its attachment. Safe from any thread. */
    public static <T extends @Nullable Object> CompletionHandler<T, @Nullable Void> completionHandler(
            Callback<T> callback) {
        requireNonNull(callback, "callback");
        return new CompletionHandler<T, @Nullable Void>() {
            @Override
            public void completed(T value, @Nullable Void attachment) {
                callback.done(null, value);
            }

            @Override
            public void failed(Throwable error, @Nullable Void attachment) {
                fail(callback, error);
            }
        };
    }

    /** A failure with no error must not pass for a success. */
    private static void fail(Callback<?> callback, @Nullable Throwable error) {
        callback.done(error == null ? new NullPointerException("The failure callback was given null") : error, null);
    }

    /** Node's {@code util.promisify}, for a method that takes only an error-first callback. */
    public static <T extends @Nullable Object> Supplier<Promise<T>> promisify(Handler<Callback<T>> method) {
        requireNonNull(method, "method");
        return () -> Promise.fromCallback(method);
    }

    /** Node's {@code util.promisify}, for a method that takes one argument and an error-first callback. */
    public static <A extends @Nullable Object, T extends @Nullable Object> Function<A, Promise<T>> promisify(
            Call2<A, Callback<T>> method) {
        requireNonNull(method, "method");
        return first -> Promise.fromCallback(done -> method.call(first, done));
    }

    /** Node's {@code util.promisify}, for a method that takes two arguments and an error-first callback. */
    public static <A extends @Nullable Object, B extends @Nullable Object, T extends @Nullable Object>
            BiFunction<A, B, Promise<T>> promisify(Call3<A, B, Callback<T>> method) {
        requireNonNull(method, "method");
        return (first, second) -> Promise.fromCallback(done -> method.call(first, second, done));
    }

    /** {@link #fromPair} as a function, for a method that takes one argument and the two callbacks. */
    public static <A extends @Nullable Object, T extends @Nullable Object> Function<A, Promise<T>> promisifyPair(
            Call3<A, Consumer<T>, Consumer<Throwable>> method) {
        requireNonNull(method, "method");
        return first -> fromPair((onValue, onError) -> method.call(first, onValue, onError));
    }

    /** {@link #fromPair} as a function, for a method that takes two arguments and the two callbacks. */
    public static <A extends @Nullable Object, B extends @Nullable Object, T extends @Nullable Object>
            BiFunction<A, B, Promise<T>> promisifyPair(Call4<A, B, Consumer<T>, Consumer<Throwable>> method) {
        requireNonNull(method, "method");
        return (first, second) -> fromPair((onValue, onError) -> method.call(first, second, onValue, onError));
    }

    /** {@link #fromCompletionHandler} as a function, for a method with one argument, such as {@code socket::read}. */
    public static <A extends @Nullable Object, T extends @Nullable Object> Function<A, Promise<T>> promisifyHandler(
            Call3<A, @Nullable Void, CompletionHandler<T, @Nullable Void>> method) {
        requireNonNull(method, "method");
        return first -> fromCompletionHandler(handler -> method.call(first, null, handler));
    }

    /** {@link #fromCompletionHandler} as a function, for a method with two arguments, such as {@code file::read}. */
    public static <A extends @Nullable Object, B extends @Nullable Object, T extends @Nullable Object>
            BiFunction<A, B, Promise<T>> promisifyHandler(
                    Call4<A, B, @Nullable Void, CompletionHandler<T, @Nullable Void>> method) {
        requireNonNull(method, "method");
        return (first, second) -> fromCompletionHandler(handler -> method.call(first, second, null, handler));
    }

    /**
     * Gives the promise's outcome to an error-first callback, exactly once. As in Node, the callback runs as a tick,
     * outside any promise, so what it throws is an uncaught error and it is not called again. Call it on the promise's
     * loop. A rejection counts as handled.
     */
    public static <T extends @Nullable Object> void callbackify(Promise<? extends T> promise, Callback<T> callback) {
        requireNonNull(promise, "promise");
        requireNonNull(callback, "callback");
        var _ = promise.observe((error, value) -> {
            Engine engine = Engine.current();
            engine.nextTick(engine.bind(() -> callback.done(error, value)));
        });
    }

    /** Node's {@code util.callbackify}: a method that runs the body with {@code async}, and then calls its callback. */
    public static <T extends @Nullable Object> Consumer<Callback<T>> callbackify(Callable<T> body) {
        requireNonNull(body, "body");
        return callback -> {
            requireNonNull(callback, "callback");
            callbackify(Async.async(body), callback);
        };
    }

    /** {@link #callbackify(Callable)} for a body that takes an argument. */
    public static <A extends @Nullable Object, T extends @Nullable Object> BiConsumer<A, Callback<T>> callbackify(
            Fn<A, T> body) {
        requireNonNull(body, "body");
        return (argument, callback) ->
                Callbacks.<T>callbackify(() -> body.apply(argument)).accept(callback);
    }
}

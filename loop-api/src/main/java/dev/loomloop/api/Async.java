package dev.loomloop.api;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Results;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Scheduling, {@code async} and {@code await} on the current loop; made for a static import.
 *
 * <p>Every method throws {@link IllegalStateException} off a loop. Those that wait also throw it in a plain callback,
 * and throw {@link AbortException} in a body that has been aborted. What a scheduled callback throws is an uncaught
 * error, and does not disturb the order of the others.
 */
public final class Async {
    private Async() {}

    /**
     * Starts a body on a virtual thread of its own. It runs at once, up to its first {@code await}, and only then does
     * this call return. It shares no locks with the caller, and aborting the caller does not abort it.
     */
    public static <T extends @Nullable Object> Promise<T> async(Callable<T> body) {
        return BodyPromise.start(requireNonNull(body, "body"));
    }

    /** {@link #async(Callable)} for a body with no result. */
    public static Promise<@Nullable Void> async(Action body) {
        return BodyPromise.start(Results.returningNull(body));
    }

    /**
     * Gives way until the promise has settled, and resumes as a microtask. Returns the value, or throws the very
     * exception that rejected it, checked or not.
     */
    public static <T extends @Nullable Object> T await(Promise<T> promise) {
        return Waiter.await(requireNonNull(promise, "The promise is null. For no result, use Promise.resolve(null)."));
    }

    /** {@link #await(Promise)}, declaring a checked exception so that javac lets the caller catch it. */
    public static <T extends @Nullable Object, X extends Exception> T await(Promise<T> promise, Class<X> thrown)
            throws X {
        requireNonNull(thrown, "thrown");
        return await(promise);
    }

    /** Awaits {@link Promise#from(CompletionStage)}. An abort does not cancel the stage. */
    public static <T extends @Nullable Object> T await(CompletionStage<T> stage) {
        return Waiter.await(stage);
    }

    /** {@link #await(CompletionStage)}, declaring a checked exception so that javac lets the caller catch it. */
    public static <T extends @Nullable Object, X extends Exception> T await(CompletionStage<T> stage, Class<X> thrown)
            throws X {
        requireNonNull(thrown, "thrown");
        return await(stage);
    }

    /** Runs the action as soon as the current callback ends, before any microtask that has not begun draining. */
    public static void nextTick(Action action) {
        Engine engine = Engine.current();
        engine.checkNodeModel("nextTick");
        engine.nextTick(engine.bind(requireNonNull(action, "action")));
    }

    /** Runs the action after the ticks, in order with promise callbacks and resumed bodies. */
    public static void queueMicrotask(Action action) {
        Engine engine = Engine.current();
        engine.microtask(engine.bind(requireNonNull(action, "action")));
    }

    /** Runs the action in the next check phase. */
    public static Handle setImmediate(Action action) {
        Engine engine = Engine.current();
        engine.checkNodeModel("setImmediate");
        return engine.immediate(requireNonNull(action, "action"));
    }

    /** Runs the action in the timers phase, never before the delay has passed. A delay under 1 ms counts as 1 ms. */
    public static TimerHandle setTimeout(Action action, long millis) {
        return Engine.current().timer(requireNonNull(action, "action"), millis, false);
    }

    /** {@link #setTimeout(Action, long)}, rounding the delay up to a whole millisecond. */
    public static TimerHandle setTimeout(Action action, Duration delay) {
        return setTimeout(action, Durations.ceilMillis(delay));
    }

    /** Runs the action again and again. Each period counts from the start of the last run, with no catching up. */
    public static TimerHandle setInterval(Action action, long millis) {
        return Engine.current().timer(requireNonNull(action, "action"), millis, true);
    }

    /** {@link #setInterval(Action, long)}, rounding the period up to a whole millisecond. */
    public static TimerHandle setInterval(Action action, Duration period) {
        return setInterval(action, Durations.ceilMillis(period));
    }

    /** A promise that is fulfilled in the next check phase. Awaiting it lets the loop turn once. */
    public static Promise<@Nullable Void> immediate() {
        Promise<@Nullable Void> promise = new Promise<>(Engine.current());
        promise.engine.immediate(() -> promise.fulfil(null));
        return promise;
    }

    /** A promise that a timer fulfils. The timer stays even if all who wait are aborted; {@link #sleep}'s does not. */
    public static Promise<@Nullable Void> delay(long millis) {
        Promise<@Nullable Void> promise = new Promise<>(Engine.current());
        promise.engine.timer(() -> promise.fulfil(null), millis, false);
        return promise;
    }

    /** {@link #delay(long)}, rounding up to a whole millisecond. */
    public static Promise<@Nullable Void> delay(Duration delay) {
        return delay(Durations.ceilMillis(delay));
    }

    /** A delay whose timer the signal cancels, rejecting the promise with an {@link AbortException}. */
    public static Promise<@Nullable Void> delay(Duration delay, AbortSignal signal) {
        return Waits.delay(Durations.ceilMillis(delay), signal);
    }

    /** {@link #delay(Duration, AbortSignal)} in milliseconds. */
    public static Promise<@Nullable Void> delay(long millis, AbortSignal signal) {
        return Waits.delay(millis, signal);
    }

    /** Waits for a timer. An abort cancels the timer. */
    public static void sleep(long millis) {
        AsyncBody body = AsyncBody.current("sleep");
        body.checkAbort();
        body.sleep(millis);
    }

    /** {@link #sleep(long)}, rounding up to a whole millisecond. */
    public static void sleep(Duration delay) {
        sleep(Durations.ceilMillis(delay));
    }

    /**
     * Runs blocking work on a virtual thread, with the caller's {@link AsyncLocal} values and MDC. The promise settles
     * in poll. A loop runs a bounded number at once, 1,024 by default, and the rest wait in order.
     */
    public static <T extends @Nullable Object> Promise<T> offload(Callable<T> blocking) {
        return offload(blocking, Engine.current().offloadExecutor());
    }

    /** {@link #offload(Callable)} for work with no result. */
    public static Promise<@Nullable Void> offload(Action blocking) {
        return offload(Results.returningNull(blocking));
    }

    /** {@link #offload(Callable)} on your own executor. If that refuses the work, the promise is rejected. */
    public static <T extends @Nullable Object> Promise<T> offload(Callable<T> blocking, Executor executor) {
        return Offload.start("offload", blocking, requireNonNull(executor, "executor"), null);
    }

    /** {@link #offload(Callable, Executor)} for work with no result. */
    public static Promise<@Nullable Void> offload(Action blocking, Executor executor) {
        return offload(Results.returningNull(blocking), executor);
    }

    /**
     * {@link #offload(Callable)} that the signal interrupts. The promise is rejected with an {@link AbortException}
     * once the work has ended, unless the work returned a value without noticing the interrupt.
     */
    public static <T extends @Nullable Object> Promise<T> offload(Callable<T> blocking, AbortSignal signal) {
        return Offload.start("offload", blocking, Engine.current().offloadExecutor(), requireNonNull(signal, "signal"));
    }

    /** {@link #offload(Callable, AbortSignal)} for work with no result. */
    public static Promise<@Nullable Void> offload(Action blocking, AbortSignal signal) {
        return offload(Results.returningNull(blocking), signal);
    }

    /** Runs CPU-bound work on a pool of one platform thread per core, which all loops share. It settles in poll. */
    public static <T extends @Nullable Object> Promise<T> compute(Callable<T> cpuBound) {
        return Offload.start("compute", cpuBound, Engine.current().computeExecutor(), null);
    }

    /** {@link #compute(Callable)} for work with no result. */
    public static Promise<@Nullable Void> compute(Action cpuBound) {
        return compute(Results.returningNull(cpuBound));
    }

    /** {@link #compute(Callable)} that the signal interrupts, as for {@link #offload(Callable, AbortSignal)}. */
    public static <T extends @Nullable Object> Promise<T> compute(Callable<T> cpuBound, AbortSignal signal) {
        return Offload.start("compute", cpuBound, Engine.current().computeExecutor(), requireNonNull(signal, "signal"));
    }

    /** {@link #compute(Callable, AbortSignal)} for work with no result. */
    public static Promise<@Nullable Void> compute(Action cpuBound, AbortSignal signal) {
        return compute(Results.returningNull(cpuBound), signal);
    }

    /**
     * Offloads the work and waits for it. An abort interrupts the work and waits for its end. A value that the work
     * returned without noticing the interrupt is not lost: it is returned, and the next wait throws.
     */
    public static <T extends @Nullable Object, X extends Exception> T blocking(Body<T, X> work) throws X {
        return Offload.<T>blocking(requireNonNull(work, "work")::call);
    }

    /** {@link #blocking(Body)} for work with no result. */
    public static <X extends Exception> void blocking(Block<X> work) throws X {
        blocking(requireNonNull(work, "work").asBody());
    }

    /**
     * Runs the block on the calling body, and aborts its waits once the limit has passed.
     *
     * @throws DeadlineException if that abort ends the block
     */
    public static <T extends @Nullable Object, X extends Exception> T withTimeout(Duration limit, Body<T, X> block)
            throws X {
        return Waits.withTimeout(limit, block);
    }

    /** {@link #withTimeout(Duration, Body)} for a block with no result. */
    public static <X extends Exception> void withTimeout(Duration limit, Block<X> block) throws X {
        Waits.withTimeout(limit, requireNonNull(block, "block").asBody());
    }

    /** Runs the block on the calling body, and aborts its waits when the signal aborts. */
    public static <T extends @Nullable Object, X extends Exception> T withSignal(AbortSignal signal, Body<T, X> block)
            throws X {
        return Waits.withSignal(signal, block);
    }

    /** {@link #withSignal(AbortSignal, Body)} for a block with no result. */
    public static <X extends Exception> void withSignal(AbortSignal signal, Block<X> block) throws X {
        Waits.withSignal(signal, requireNonNull(block, "block").asBody());
    }

    /** Runs the block on the calling body, out of reach of any abort from outside it: for clean-up that must wait. */
    public static <T extends @Nullable Object, X extends Exception> T shield(Body<T, X> block) throws X {
        return Waits.shield(block);
    }

    /** {@link #shield(Body)} for a block with no result. */
    public static <X extends Exception> void shield(Block<X> block) throws X {
        Waits.shield(requireNonNull(block, "block").asBody());
    }

    /**
     * Runs the block on the calling body, then waits for everything that it {@linkplain TaskScope#fork forked}. The
     * first failure, of the block or of a fork, aborts all the rest. Once they have unwound it is thrown as it is,
     * checked or not, with later failures suppressed on it. Aborting the caller aborts the forks too.
     */
    public static <T extends @Nullable Object, X extends Exception> T scope(ScopeBody<T, X> block) throws X {
        return ForkingScope.run("scope", null, block);
    }

    /** {@link #scope} for a block with no result. */
    public static <X extends Exception> void runScope(ScopeBlock<X> block) throws X {
        ForkingScope.run("runScope", null, requireNonNull(block, "block").asBody());
    }

    /**
     * A {@link #runScope} for services, in which a fork's failure goes to the handler and disturbs nothing else. The
     * handler runs as one more fork, so it may wait and fork again. What it throws fails the scope, as do a failure of
     * the block and one of a fork that is being aborted.
     */
    public static <X extends Exception> void supervise(ErrorHandler onFailure, ScopeBlock<X> block) throws X {
        requireNonNull(onFailure, "onFailure");
        ForkingScope.run("supervise", onFailure, requireNonNull(block, "block").asBody());
    }

    /**
     * Forks the alternatives in order and returns the first value, once the others have been aborted and have unwound.
     * Failures before that value are expected and dropped; those after it are logged.
     *
     * @throws AggregateException if all fail, or there are none
     */
    public static <T extends @Nullable Object> T firstSuccess(
            Collection<? extends Callable<? extends T>> alternatives) {
        return new FirstSuccess<T>().run(List.copyOf(requireNonNull(alternatives, "alternatives")));
    }

    /** A signal that aborts when the caller's waits would: with its body, or the scope or timeout that it is in. */
    public static AbortSignal currentSignal() {
        return AsyncBody.current("currentSignal").signal();
    }
}

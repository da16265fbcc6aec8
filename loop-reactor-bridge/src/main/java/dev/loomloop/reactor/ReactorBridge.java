package dev.loomloop.reactor;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Action;
import dev.loomloop.api.AsyncLocal;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Yielder;
import dev.loomloop.api.spi.Results;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.reactor.consume.MonoPromise;
import dev.loomloop.reactor.consume.MonoWait;
import dev.loomloop.reactor.consume.PublisherStream;
import dev.loomloop.reactor.context.SubscriberContext;
import dev.loomloop.reactor.publish.LoopFlux;
import dev.loomloop.reactor.publish.LoopMono;
import dev.loomloop.reactor.schedule.BlockingGuard;
import dev.loomloop.reactor.schedule.LoopScheduler;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.util.context.ContextView;

/**
 * Between a loop and Reactor; made for a static import.
 *
 * <p>The methods that give a Mono, a Flux or a Scheduler are safe from any thread, as is what they give. Those
 * publishers signal on the loop, and end with an error when it closes. The methods that consume a publisher act on the
 * current loop, and subscribe with {@link #currentContext}.
 *
 * <p>A value that cancellation leaves undelivered goes to Reactor's discard hook, and a failure to its
 * {@code onErrorDropped}. From the first use of this class, Reactor refuses {@code block()} on every loop.
 */
public final class ReactorBridge {
    private static final int DEFAULT_PREFETCH = 256;

    static {
        BlockingGuard.install();
    }

    private ReactorBridge() {}

    /**
     * A cold Mono: each subscription starts the body in the loop's poll phase, with the subscribing thread's
     * {@link AsyncLocal} values and MDC. Null is an empty Mono. Cancelling aborts the body. If the loop is closed or
     * full, the subscriber gets a {@link RejectedExecutionException}.
     */
    public static <T> Mono<T> mono(Loop loop, Callable<? extends @Nullable T> body) {
        return LoopMono.ofBody(requireNonNull(loop, "loop"), requireNonNull(body, "body"));
    }

    /** {@link #mono(Loop, Callable)} for a body with no result. */
    public static Mono<Void> mono(Loop loop, Action body) {
        return LoopMono.<Void>ofBody(requireNonNull(loop, "loop"), Results.returningNull(body));
    }

    /**
     * A cold Flux of what the body emits, started and cancelled as for {@link #mono(Loop, Callable)}. {@code emit} waits
     * for demand and buffers nothing; when it throws an {@link AbortException}, the item has been discarded. Any body
     * of the loop may call it, until the given one ends. A busy producer lets the loop turn about once a millisecond.
     */
    public static <T> Flux<T> flux(Loop loop, Handler<Yielder<T>> body) {
        return LoopFlux.ofBody(requireNonNull(loop, "loop"), requireNonNull(body, "body"));
    }

    /** {@link #flux(Loop, Handler)} with the item type, which Java cannot infer when an operator follows. */
    public static <T> Flux<T> flux(Loop loop, Class<T> type, Handler<Yielder<T>> body) {
        requireNonNull(type, "type");
        return flux(loop, body);
    }

    /**
     * A view of the promise: every subscriber gets its one outcome, and cancelling affects nobody else. Null is an empty
     * Mono. A rejection counts as handled once a subscriber has been given it.
     */
    public static <T> Mono<T> toMono(Promise<? extends @Nullable T> promise) {
        return LoopMono.ofPromise(requireNonNull(promise, "promise"));
    }

    /**
     * A cold Flux: each subscription opens a stream in a body of its own, takes an item only when there is demand for it,
     * and closes the stream at its end, on a failure and on cancellation. A null item is a failure.
     */
    public static <T> Flux<T> toFlux(Loop loop, Callable<? extends AsyncStream<? extends T>> open) {
        return LoopFlux.ofOpened(requireNonNull(loop, "loop"), requireNonNull(open, "open"));
    }

    /** {@link #toFlux(Loop, Callable)} for a stream that is already open. A second subscriber gets an error. */
    public static <T> Flux<T> toFlux(AsyncStream<? extends T> stream) {
        return LoopFlux.ofStream(requireNonNull(stream, "stream"));
    }

    /**
     * Subscribes, gives way until the Mono has completed, and resumes as a microtask. Returns the value, or null if
     * there is none, or throws the very exception that it failed with, checked or not.
     *
     * @throws AbortException if the body is aborted first, which cancels the subscription
     * @throws IllegalStateException outside an async body
     */
    public static <T> @Nullable T awaitMono(Mono<T> mono) {
        return MonoWait.await("awaitMono", mono).value(0);
    }

    /** {@link #awaitMono(Mono)}, declaring a checked exception so that javac lets the caller catch it. */
    public static <T, X extends Exception> @Nullable T awaitMono(Mono<T> mono, Class<X> thrown) throws X {
        requireNonNull(thrown, "thrown");
        return awaitMono(mono);
    }

    /**
     * {@link #awaitMono(Mono)} for several at once. The values are in the order of the Monos. The first failure is
     * thrown, and it or an abort cancels the rest.
     */
    public static <T> List<@Nullable T> awaitAll(Collection<? extends Mono<? extends T>> monos) {
        Mono<?>[] all = monos.toArray(Mono<?>[]::new);
        MonoWait ended = MonoWait.await("awaitAll", all);
        return IntStream.range(0, all.length)
                .<@Nullable T>mapToObj(ended::value)
                .toList();
    }

    /** {@link #awaitAll(Collection)} for two types. */
    public static <A, B> Promise.Two<@Nullable A, @Nullable B> awaitAll(Mono<A> first, Mono<B> second) {
        MonoWait ended = MonoWait.await("awaitAll", first, second);
        return new Promise.Two<>(ended.<A>value(0), ended.<B>value(1));
    }

    /** {@link #awaitAll(Collection)} for three types. */
    public static <A, B, C> Promise.Three<@Nullable A, @Nullable B, @Nullable C> awaitAll(
            Mono<A> first, Mono<B> second, Mono<C> third) {
        MonoWait ended = MonoWait.await("awaitAll", first, second, third);
        return new Promise.Three<>(ended.<A>value(0), ended.<B>value(1), ended.<C>value(2));
    }

    /**
     * Subscribes at once, and settles the promise when the Mono has completed: with null if it is empty. The loop stays
     * alive for it as for {@link Promise#from}. Only the loop's end cancels the subscription.
     *
     * @throws IllegalStateException off any loop
     */
    public static <T> Promise<@Nullable T> toPromise(Mono<T> mono) {
        return MonoPromise.subscribe(requireNonNull(mono, "mono"), null);
    }

    /** {@link #toPromise(Mono)} that the signal cancels, rejecting the promise with an {@link AbortException}. */
    public static <T> Promise<@Nullable T> toPromise(Mono<T> mono, AbortSignal signal) {
        return MonoPromise.subscribe(requireNonNull(mono, "mono"), requireNonNull(signal, "signal"));
    }

    /**
     * The publisher's items for a {@code for} loop, at most 256 ahead of the reader. It subscribes at the first read, and
     * keeps the loop alive from then on. A failure is thrown after the items before it. Closing the stream cancels.
     *
     * @throws IllegalStateException off any loop
     */
    public static <T> AsyncStream<T> toStream(Publisher<? extends T> publisher) {
        return toStream(publisher, DEFAULT_PREFETCH);
    }

    /**
     * {@link #toStream(Publisher)} at most so many items ahead.
     *
     * @throws IllegalArgumentException unless that is from 1 to 1,048,576
     */
    public static <T> AsyncStream<T> toStream(Publisher<? extends T> publisher, int prefetch) {
        return new PublisherStream<>(requireNonNull(publisher, "publisher"), prefetch);
    }

    /**
     * A new scheduler that runs tasks as plain callbacks in the loop's poll phase, and delayed ones on its timers and
     * its clock. What a task throws is an uncaught error. Disposing of it leaves the loop and its other schedulers alone.
     */
    public static Scheduler scheduler(Loop loop) {
        return new LoopScheduler(requireNonNull(loop, "loop"));
    }

    /**
     * The Context of the subscriber that the caller works for, or an empty one. It follows the work from a {@code mono}
     * or {@code flux} body as an {@link AsyncLocal} does. Safe from any thread.
     */
    public static ContextView currentContext() {
        return SubscriberContext.current();
    }
}

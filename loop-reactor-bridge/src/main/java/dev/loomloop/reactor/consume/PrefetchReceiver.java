package dev.loomloop.reactor.consume;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Wait;
import dev.loomloop.reactor.flow.Pause;
import java.lang.invoke.VarHandle;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import reactor.core.Exceptions;
import reactor.core.publisher.Operators;
import reactor.util.concurrent.Queues;
import reactor.util.context.Context;

/**
 * Holds a publisher's items for one reading body. The publisher fills the queue and the loop empties it; after a cancel,
 * whoever holds the monitor does.
 *
 * <p>The loop announces its wait or its cancel and then looks at the queue; the publisher adds to the queue and then
 * looks for those. So neither a wake-up nor an item is lost.
 */
final class PrefetchReceiver<T> extends Receiver<T> {
    private final Queue<T> queue;

    /** Demand is renewed in batches, when three quarters of it have been read. */
    private final int batch;

    /** Set by the loop, and emptied by whoever wakes it. */
    private final AtomicReference<@Nullable Wait> reader = new AtomicReference<>();

    /** Owned by the loop. */
    private int readOfBatch;

    PrefetchReceiver(Engine engine, Context context, int prefetch) {
        super(engine, context, prefetch);
        queue = Queues.<T>get(prefetch).get();
        batch = prefetch - prefetch / 4;
    }

    @Override
    public void onNext(T item) {
        requireNonNull(item, "item");
        if (isTerminated()) {
            Operators.onNextDropped(item, currentContext());
        } else if (queue.offer(item)) {
            if (!engine.isCurrent()) {
                VarHandle.fullFence();
            }
            notifyReader();
        } else {
            Operators.onDiscard(item, currentContext());
            cancelUpstream();
            onError(Exceptions.failWithOverflow("The publisher sent more items than were requested"));
        }
    }

    @Override
    void onTerminated() {
        notifyReader();
    }

    private void notifyReader() {
        if (isCancelled()) {
            dropUndelivered();
        } else {
            wakeReader();
        }
    }

    void wakeReader() {
        Wait waiting = reader.get() == null ? null : reader.getAndSet(null);
        if (waiting != null) {
            engine.runOnLoop(waiting::grant);
        }
    }

    /** For the reading body: waits for the next item, and returns null at the end or after a cancel. */
    @Nullable
    T take() {
        while (!isCancelled()) {
            if (readOfBatch == batch) {
                readOfBatch = 0;
                request(batch);
                continue;
            }
            boolean terminated = isTerminated();
            T item = queue.poll();
            if (item != null) {
                readOfBatch++;
                return item;
            }
            if (terminated) {
                Throwable failure = takeFailure();
                if (failure != null) {
                    throw Failures.rethrow(failure);
                }
                break;
            }
            awaitSignal();
        }
        return null;
    }

    private void awaitSignal() {
        Wait wait = new Pause(AsyncBody.current("Reading a stream"), "a Publisher's next item");
        reader.set(wait);
        if (queue.isEmpty() && !isTerminated()) {
            wait.await();
        }
    }

    @Override
    void discardItems() {
        for (T item = pollCancelled(); item != null; item = pollCancelled()) {
            Operators.onDiscard(item, currentContext());
        }
    }

    private synchronized @Nullable T pollCancelled() {
        return queue.poll();
    }
}

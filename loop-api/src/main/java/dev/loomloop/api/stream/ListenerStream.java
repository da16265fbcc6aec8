package dev.loomloop.api.stream;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Fn;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import org.jspecify.annotations.Nullable;

/** The loop's side of {@link AsyncStream#fromListener}: the subscription and the reader's waits. Owned by its loop. */
final class ListenerStream<T extends @Nullable Object> extends AsyncStream<T> {
    /** The reader lets the loop turn after so many items, so that a flood from another thread cannot starve timers. */
    private static final int ITEMS_PER_TURN = 1024;

    private final Engine engine = Engine.current();
    private final PushBuffer<T> buffer;
    private final PushBuffer<T>.Batch batch;
    private final WaitQueue<T> readers = new WaitQueue<>("an item from a listener");
    private final Registration onLoopClosing;
    private final Registration onLoopEnd;
    private @Nullable AutoCloseable subscription;
    private boolean hasReader;
    private long itemsSinceWait;

    ListenerStream(int capacity, OverflowPolicy overflow) {
        buffer = new PushBuffer<>(engine, capacity, overflow, () -> engine.runOnLoop(this::onChange));
        batch = buffer.batch;
        // A reader closes the stream as it unwinds, and may still read in a shielded block.
        onLoopClosing = engine.closing().onAbort(reason -> {
            if (!hasReader) {
                buffer.fail(new AbortException(reason));
            }
        });
        // No pusher stays blocked on a loop that has been given up as stuck.
        onLoopEnd = engine.onEnd(error -> buffer.fail(new AbortException(error)));
    }

    AsyncStream<T> subscribe(Fn<StreamSink<T>, AutoCloseable> subscribe) {
        try {
            subscription = requireNonNull(
                    subscribe.apply(buffer), "The function returned null instead of the means to remove its listener");
        } catch (Throwable error) {
            close();
            throw Failures.rethrow(error);
        }
        onChange();
        return this;
    }

    private void onChange() {
        readers.dismissAll();
        if (buffer.hasEnded()) {
            try {
                unsubscribe();
            } catch (Exception error) {
                engine.uncaught(error);
            }
        }
    }

    @Override
    protected boolean pull() {
        hasReader = true;
        AsyncBody reader = AsyncBody.current("Reading a stream");
        if (++itemsSinceWait > ITEMS_PER_TURN && buffer.isFedByOtherThreads() && engine.post(this::onChange)) {
            awaitChange(reader);
        }
        try {
            PushBuffer.Found found;
            while ((found = batch.look()) == PushBuffer.Found.NOTHING_YET) {
                awaitChange(reader);
            }
            return found == PushBuffer.Found.ITEM && item(batch.remove());
        } finally {
            if (itemsSinceWait != 0) {
                // As in Node's events.on, what is already there takes one microtask, like what was waited for.
                reader.giveWay();
            }
        }
    }

    private void awaitChange(AsyncBody reader) {
        itemsSinceWait = 0;
        try (var _ = buffer.isRefed() ? engine.hold("listener stream") : null) {
            readers.add(reader, null).await();
        }
    }

    @Override
    protected void release() throws Exception {
        buffer.close();
        readers.dismissAll();
        unsubscribe();
    }

    private void unsubscribe() throws Exception {
        onLoopClosing.close();
        onLoopEnd.close();
        AutoCloseable subscribed = subscription;
        subscription = null;
        if (subscribed != null) {
            subscribed.close();
        }
    }
}

package dev.loomloop.api.stream;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bounded queue between any number of bodies of one loop. Each item goes to exactly one receiver, in the order sent,
 * and waiting bodies are served in the order they came. Null is a legal item.
 *
 * <p>An abort loses nothing: a {@code send} that throws has not sent, and a {@code receive} that throws has taken
 * nothing. A call that need not wait does not give way; one that waits resumes as a microtask.
 *
 * <p>It belongs to the loop that made it, and every method throws {@link IllegalStateException} on another thread. To
 * feed a loop from other threads, use {@link AsyncStream#fromListener}.
 */
public final class AsyncChannel<T extends @Nullable Object> implements Iterable<T>, AutoCloseable {
    private final Engine engine = Engine.current();
    private final int capacity;

    // Senders wait only while the buffer is full, and receivers only while it is empty and no sender waits.
    private final ItemQueue<T> buffer = new ItemQueue<>();
    private final WaitQueue<T> senders = new WaitQueue<>("room in a channel");
    private final WaitQueue<T> receivers = new WaitQueue<>("an item from a channel");

    private boolean closed;
    private @Nullable Throwable failure;

    /**
     * A channel of the current loop.
     *
     * @param capacity how many items it holds; with 0, each sender waits for a receiver
     */
    public AsyncChannel(int capacity) {
        if (capacity < 0) {
            throw new IllegalArgumentException("The capacity must not be negative: " + capacity);
        }
        this.capacity = capacity;
    }

    /**
     * Sends the item, waiting for room. Call it from a body.
     *
     * @throws ChannelClosedException if the channel is closed, or closes before there is room
     * @throws AbortException if the body is aborted first
     */
    public void send(T item) {
        AsyncBody body = enter("AsyncChannel.send");
        if (!offer(item)) {
            WaitQueue.Entry<T> sender = senders.add(body, item);
            sender.await();
            if (!sender.passed) {
                throw notSent();
            }
        }
    }

    /**
     * Sends the item if that needs no wait, and says whether it did. A plain callback may call it.
     *
     * @throws ChannelClosedException if the channel is closed
     */
    public boolean trySend(T item) {
        checkOwner();
        return offer(item);
    }

    /**
     * Takes the next item, waiting for one. Call it from a body. Once a failed channel is empty, it throws the failure.
     *
     * @throws ChannelClosedException if the channel is closed and empty
     * @throws AbortException if the body is aborted first
     */
    public T receive() {
        enter("AsyncChannel.receive");
        Receiver receiver = new Receiver();
        if (!receiver.pull()) {
            throw new ChannelClosedException("The channel is closed and has no items left", null);
        }
        return receiver.removeItem();
    }

    /** Takes every item that needs no wait, those of waiting senders too. A plain callback may call it. */
    public List<T> drain() {
        checkOwner();
        List<T> items = new ArrayList<>();
        while (refill()) {
            items.add(buffer.remove());
        }
        return items;
    }

    /** A new receiver, which ends when the channel is closed and empty. Closing it leaves the channel open. */
    public AsyncStream<T> stream() {
        checkOwner();
        return new Receiver();
    }

    /** Reads a new {@link #stream}, so that any number of bodies can each run a {@code for} loop over the channel. */
    @Override
    public Iterator<T> iterator() {
        return stream().iterator();
    }

    /** How many items the buffer holds. */
    public int size() {
        checkOwner();
        return buffer.size();
    }

    /** Whether it refuses items. */
    public boolean isClosed() {
        checkOwner();
        return closed;
    }

    /**
     * Refuses further items, those of waiting senders too. What the buffer holds can still be received. Does nothing
     * the second time.
     */
    @Override
    public void close() {
        checkOwner();
        closed = true;
        senders.dismissAll();
        receivers.dismissAll();
    }

    /**
     * Closes it so that receivers get the error after the buffered items.
     *
     * @return false if it was already closed, and then the error is still the caller's to deal with
     */
    public boolean fail(Throwable error) {
        requireNonNull(error, "error");
        if (isClosed()) {
            return false;
        }
        failure = error;
        close();
        return true;
    }

    private void checkOwner() {
        engine.checkCurrent("This channel");
    }

    private AsyncBody enter(String operation) {
        checkOwner();
        AsyncBody body = AsyncBody.current(operation);
        body.checkAbort();
        return body;
    }

    private boolean offer(T item) {
        if (closed) {
            throw notSent();
        }
        WaitQueue.Entry<T> receiver = receivers.poll();
        if (receiver != null) {
            receiver.give(item);
        } else if (buffer.size() < capacity) {
            buffer.add(item);
        } else {
            return false;
        }
        return true;
    }

    /** Lets the first waiting sender in, for a caller that is about to remove an item. Returns whether there is one. */
    private boolean refill() {
        WaitQueue.Entry<T> sender = senders.poll();
        if (sender != null) {
            buffer.add(sender.takeItem());
            sender.grant();
        }
        return !buffer.isEmpty();
    }

    private ChannelClosedException notSent() {
        return new ChannelClosedException("The channel is closed, so the item was not sent", failure);
    }

    private final class Receiver extends AsyncStream<T> {
        private WaitQueue.@Nullable Entry<T> waiting;

        @Override
        protected boolean pull() {
            if (refill()) {
                return item(buffer.remove());
            }
            if (!closed) {
                WaitQueue.Entry<T> receiver = receivers.add(AsyncBody.current("Reading a stream"), null);
                waiting = receiver;
                receiver.await();
                waiting = null;
                if (receiver.passed) {
                    return item(receiver.item());
                }
            }
            if (failure != null) {
                throw Failures.rethrow(failure);
            }
            return false;
        }

        @Override
        boolean holdsSource() {
            return false;
        }

        @Override
        protected void release() {
            if (waiting != null) {
                waiting.unlink();
                waiting.grant();
            }
        }
    }
}

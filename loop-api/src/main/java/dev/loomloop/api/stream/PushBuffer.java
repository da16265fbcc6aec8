package dev.loomloop.api.stream;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import org.jspecify.annotations.Nullable;

/**
 * The bounded buffer between any threads that push and the one body that reads.
 *
 * <p>Pushers add to {@code incoming} under this object's monitor. The reader swaps that for its own empty queue, so it
 * takes the monitor once for a whole batch. The unread part of that batch still counts against the capacity.
 *
 * <p>Blocked pushers wake one at a time, so that an item's cost does not grow with their number. The reader wakes the
 * first. That one wakes the next if it leaves room, and otherwise asks the reader to.
 */
final class PushBuffer<T extends @Nullable Object> implements StreamSink<T> {
    /** What the reader finds. */
    enum Found {
        ITEM,
        NOTHING_YET,
        END
    }

    private final Engine engine;
    private final int capacity;
    private final OverflowPolicy overflow;

    /** Called, outside the monitor, when a waiting reader has an item, and when the buffer stops accepting them. */
    private final Runnable onChange;

    // Guarded by this object's monitor.
    private ItemQueue<T> incoming = new ItemQueue<>();
    private boolean readerWaits;
    private boolean ended;
    private boolean closed;
    private @Nullable Throwable failure;
    private long dropped;

    /** At least the size of the batch. It spares pushers the reader's cache line until the buffer may be full. */
    private int batchBound;

    /** Its items are owned by the loop. */
    final Batch batch = new Batch();

    private volatile boolean refed = true;
    private volatile boolean fedByOtherThreads;

    /** The reader's side. It is an object of its own so that reading an item touches nothing that pushers write. */
    final class Batch {
        private ItemQueue<T> items = new ItemQueue<>();

        // The reader writes the size and then reads the flag; a pusher sets the flag and then reads the size.
        private volatile int size;
        private volatile boolean pusherWaits;

        /** After {@code NOTHING_YET}, the next change is reported. Throws the failure, after the items. */
        Found look() {
            return items.isEmpty() ? nextBatch() : Found.ITEM;
        }

        /** Takes the item that was just found. */
        T remove() {
            T item = items.remove();
            size = items.size();
            if (pusherWaits) {
                wakeOnePusher();
            }
            return item;
        }
    }

    PushBuffer(Engine engine, int capacity, OverflowPolicy overflow, Runnable onChange) {
        if (capacity < 1) {
            throw new IllegalArgumentException("The capacity must be at least 1: " + capacity);
        }
        this.engine = engine;
        this.capacity = capacity;
        this.overflow = requireNonNull(overflow, "overflow");
        this.onChange = onChange;
    }

    @Override
    public boolean push(T item) {
        if (!fedByOtherThreads && !engine.isCurrent()) {
            fedByOtherThreads = true;
        }
        boolean accepted;
        boolean changed;
        synchronized (this) {
            if (ended) {
                return false;
            }
            accepted = !isFull() || makeRoom();
            if (accepted) {
                incoming.add(item);
            }
            changed = readerWaits || ended;
            readerWaits = false;
        }
        if (changed) {
            onChange.run();
        }
        return accepted;
    }

    private boolean isFull() {
        return incoming.size() >= capacity - batchBound && room() == 0;
    }

    private int room() {
        batchBound = batch.size;
        return capacity - batchBound - incoming.size();
    }

    private boolean makeRoom() {
        return switch (overflow) {
            case FAIL -> refuse(null);
            case BLOCK -> engine.isCurrent() ? refuse(null) : awaitRoom();
            case DROP_OLDEST -> {
                incoming.remove();
                dropped++;
                yield true;
            }
            case DROP_NEWEST -> {
                dropped++;
                yield false;
            }
        };
    }

    private boolean awaitRoom() {
        try {
            while (!ended) {
                batch.pusherWaits = true;
                int room = room();
                if (room > 1) {
                    wakeOnePusher();
                }
                if (room > 0) {
                    return true;
                }
                wait();
            }
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return refuse(e);
        }
    }

    private boolean refuse(@Nullable Throwable cause) {
        stop(new StreamOverflowException(capacity, cause));
        return false;
    }

    private synchronized boolean stop(@Nullable Throwable error) {
        if (ended) {
            return false;
        }
        ended = true;
        failure = error;
        notifyAll();
        return true;
    }

    @Override
    public void end() {
        if (stop(null)) {
            onChange.run();
        }
    }

    @Override
    public void fail(Throwable error) {
        if (stop(requireNonNull(error, "error"))) {
            onChange.run();
        } else if (!isClosed()) {
            warnUnseen(error);
        }
    }

    @Override
    public synchronized long dropped() {
        return dropped;
    }

    @Override
    public void unref() {
        refed = false;
    }

    boolean isRefed() {
        return refed;
    }

    boolean isFedByOtherThreads() {
        return fedByOtherThreads;
    }

    synchronized boolean hasEnded() {
        return ended;
    }

    private synchronized boolean isClosed() {
        return closed;
    }

    private synchronized Found nextBatch() {
        if (incoming.isEmpty()) {
            Throwable error = failure;
            failure = null;
            if (error != null) {
                throw Failures.rethrow(error);
            }
            readerWaits = !ended;
            return ended ? Found.END : Found.NOTHING_YET;
        }
        if (overflow == OverflowPolicy.DROP_OLDEST) {
            // The rest must stay where pushers can drop it, and this one is as good as read.
            batch.items.add(incoming.remove());
        } else {
            ItemQueue<T> empty = batch.items;
            batch.items = incoming;
            incoming = empty;
            batchBound = batch.items.size();
            batch.size = batchBound;
        }
        return Found.ITEM;
    }

    private synchronized void wakeOnePusher() {
        batch.pusherWaits = false;
        notify();
    }

    /** For the loop: refuses further items and forgets the unread ones. */
    void close() {
        Throwable unseen;
        synchronized (this) {
            stop(null);
            closed = true;
            incoming.clear();
            batch.items.clear();
            unseen = failure;
            failure = null;
        }
        if (unseen != null) {
            warnUnseen(unseen);
        }
    }

    private void warnUnseen(Throwable error) {
        if (!Failures.isPlainAbort(error)) {
            engine.warn("A stream's source failed, and its reader will not see the error", error);
        }
    }
}

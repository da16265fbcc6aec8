package dev.loomloop.api.stream;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Fn;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Registration;
import dev.loomloop.api.Yielder;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Items that arrive over time, read by an async body with a plain {@code for} loop. Files, ports, events and Reactor
 * all give this one type. It is pulled: a source produces only what is asked for, or a bounded amount more.
 *
 * <p>A stream is read once. It releases its source at its end, on an error, on an abort while it waits, on
 * {@link #close}, and at the latest when the body that iterates over it ends. Use try-with-resources to release it
 * promptly after a {@code break}. It belongs to the loop that made it.
 *
 * <p>An operator such as {@link #map} takes this stream over: only the result can be read, and closing that closes
 * this. Its function runs on the reading body, so it may wait, and what it throws ends the stream.
 *
 * <p>To write a source, use {@link #generate} or {@link #fromListener}, or implement {@link #pull} and {@link #release}.
 */
public abstract class AsyncStream<T extends @Nullable Object> implements Iterable<T>, AutoCloseable {
    /** How many unread items {@link #fromListener(Fn)} holds at most. The buffer grows only as needed. */
    public static final int DEFAULT_BUFFER = 65_536;

    private final Engine engine = Engine.current();
    private @Nullable Registration closeWithReader;
    private boolean iterated;
    private boolean closed;

    /** Why it was closed before its end without being asked to, which a later read must not take for the end. */
    private @Nullable String cutShortBy;

    private boolean pulling;
    private boolean hasItem;
    private @Nullable T item;

    /** A stream of the current loop. */
    protected AsyncStream() {}

    /** A stream of the given items. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <T extends @Nullable Object> AsyncStream<T> of(T... items) {
        return from(Arrays.asList(items));
    }

    /** A stream that takes each item from the iterable, which may be a channel, when it is asked for. */
    @SuppressWarnings("unchecked") // A stream only gives items.
    public static <T extends @Nullable Object> AsyncStream<T> from(Iterable<? extends T> items) {
        // The iterators of these two wait, and closing a stream around one would not end that wait.
        return switch (requireNonNull(items, "items")) {
            case AsyncStream<?> stream -> (AsyncStream<T>) stream;
            case AsyncChannel<?> channel -> (AsyncStream<T>) channel.stream();
            default -> new IteratorStream<>(items.iterator());
        };
    }

    /**
     * JavaScript's async generator. The body starts at the first read, and each {@code emit} returns when the reader
     * asks for the next item. Bodies that it forks may emit too. What it throws, the reader gets.
     *
     * <p>Closing the stream aborts the body, so that {@code emit} or any other wait throws {@link AbortException}, and
     * waits for its end. What its {@code finally} blocks throw comes out of {@code close}. A plain callback cannot
     * wait, so after its {@code close} such a failure is an uncaught error.
     */
    public static <T extends @Nullable Object> AsyncStream<T> generate(Handler<Yielder<T>> body) {
        return generate(0, body);
    }

    /**
     * {@link #generate(Handler)} whose body works ahead: {@code emit} waits only once so many items are unread. The two
     * sides then overlap their waits, and the loop switches between them once for a run of items, not for each. An
     * item must not be changed after it is emitted. Closing the stream discards the unread ones.
     */
    public static <T extends @Nullable Object> AsyncStream<T> generate(int ahead, Handler<Yielder<T>> body) {
        if (ahead < 0) {
            throw new IllegalArgumentException("The number of items ahead must not be negative: " + ahead);
        }
        return new Generator<>(ahead, requireNonNull(body, "body"));
    }

    /** {@link #fromListener(int, OverflowPolicy, Fn)} with {@link #DEFAULT_BUFFER} and {@link OverflowPolicy#FAIL}. */
    public static <T extends @Nullable Object> AsyncStream<T> fromListener(Fn<StreamSink<T>, AutoCloseable> subscribe) {
        return fromListener(DEFAULT_BUFFER, OverflowPolicy.FAIL, subscribe);
    }

    /**
     * The items that a listener pushes, from any thread. A reader that waits keeps the loop alive, and items from
     * another thread reach it in poll.
     *
     * @param capacity how many unread items it holds at most
     * @param subscribe called at once to add the listener; what it throws comes out of this call. It returns the means
     *     to remove the listener, which is closed once, on the loop, as soon as no more items are accepted
     * @throws IllegalArgumentException if the capacity is under 1
     */
    public static <T extends @Nullable Object> AsyncStream<T> fromListener(
            int capacity, OverflowPolicy overflow, Fn<StreamSink<T>, AutoCloseable> subscribe) {
        requireNonNull(subscribe, "subscribe");
        return new ListenerStream<T>(capacity, overflow).subscribe(subscribe);
    }

    /** The function's result for each item, one at a time. */
    public final <R extends @Nullable Object> AsyncStream<R> map(Fn<? super T, ? extends R> function) {
        return new Operator.Mapped<T, R>(requireNonNull(function, "function"), this);
    }

    /** The items that pass the test. */
    public final AsyncStream<T> filter(Predicate<? super T> test) {
        return new Operator.Filtered<T>(requireNonNull(test, "test"), this);
    }

    /** The items of each collection or stream that the function gives, one after another. */
    public final <R extends @Nullable Object> AsyncStream<R> flatMap(
            Fn<? super T, ? extends Iterable<? extends R>> function) {
        return new Operator.Flattened<T, R>(requireNonNull(function, "function"), this);
    }

    /** The first items, up to the count. It never asks its source for one more. */
    public final AsyncStream<T> take(long count) {
        if (count < 0) {
            throw new IllegalArgumentException("The count must not be negative: " + count);
        }
        return new Operator.Limited<T>(count, this);
    }

    /** Lists of the given size. The items before the end, or before the source's failure, come as a shorter list. */
    public final AsyncStream<List<T>> batch(int size) {
        if (size < 1) {
            throw new IllegalArgumentException("The size must be at least 1: " + size);
        }
        return new Operator.Batched<T>(size, this);
    }

    /** The same items, from a stream that closes the resource after its source, even if it is never read. */
    public final AsyncStream<T> onClose(AutoCloseable resource) {
        return new Operator.Closing<T>(requireNonNull(resource, "resource"), this);
    }

    /** Reads to the end on the calling body, and returns the items in a new list. */
    public final List<T> toList() {
        List<T> items = new ArrayList<>();
        for (T next : this) {
            items.add(next);
        }
        return items;
    }

    /**
     * Waits for the next item and passes it to {@link #item}, or returns false at the end. It runs on the reading body,
     * one call at a time. If {@link #release} is called while it waits, it must return or throw soon.
     *
     * @return the result of {@code item}, or false
     */
    protected abstract boolean pull() throws Exception;

    /**
     * Frees the source; called once. When a body closes the stream this runs shielded, and may wait. It cannot wait
     * when a plain callback does, which {@link AsyncBody#currentOrNull} tells.
     */
    protected abstract void release() throws Exception;

    /** For {@link #pull}: {@code return item(value)}. */
    protected final boolean item(T value) {
        item = value;
        return true;
    }

    /** The loop that this stream belongs to. Safe from any thread. */
    public final Loop loop() {
        return engine.loop();
    }

    /**
     * The only iterator, whose {@code hasNext} waits, and throws what the source throws, checked or not.
     *
     * @throws IllegalStateException outside a body of this stream's loop, or if it has been read or closed
     */
    @Override
    public final Iterator<T> iterator() {
        AsyncBody reader = AsyncBody.current("Reading a stream");
        claim();
        if (holdsSource()) {
            closeWithReader = reader.atExit(() -> cutShort("the body that was reading it ended"));
        }
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                engine.checkCurrent("This stream");
                return hasItem || advance();
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException("The stream has ended");
                }
                return removeItem();
            }
        };
    }

    /** Whether it has anything to release between reads. If not, a reader that leaves early need not remember it. */
    boolean holdsSource() {
        return true;
    }

    /** Makes the caller the only reader. */
    final void claim() {
        engine.checkCurrent("This stream");
        if (iterated || closed) {
            throw new IllegalStateException("This stream has already been read or closed. Make a new one.");
        }
        iterated = true;
    }

    /** The item that {@link #pull} found. */
    @SuppressWarnings("NullAway") // Null only if T admits it.
    final T removeItem() {
        T next = item;
        item = null;
        hasItem = false;
        return next;
    }

    /** Waits for an item, or returns false at the end. */
    final boolean advance() {
        if (closed) {
            if (cutShortBy != null) {
                throw new IllegalStateException("This stream was closed before its end, because " + cutShortBy
                        + ". To read on after a timeout, or from several bodies, pass the items through a channel.");
            }
            return false;
        }
        AsyncBody reader = AsyncBody.current("Reading a stream");
        if (pulling) {
            throw new IllegalStateException(
                    "Another body is waiting for this stream. Share items between bodies through a channel.");
        }
        pulling = true;
        try {
            reader.checkAbort();
            hasItem = pull();
        } catch (AbortException aborted) {
            try (Registration _ = holdsSource() ? () -> cutShort("a wait for it was aborted") : null) {
                throw aborted;
            }
        } catch (Throwable error) {
            try (var _ = this) {
                throw Failures.rethrow(error);
            }
        } finally {
            pulling = false;
        }
        if (!hasItem) {
            close();
        }
        return hasItem;
    }

    private void cutShort(String cause) {
        if (!closed) {
            cutShortBy = cause;
            close();
        }
    }

    /** Ends the stream and releases its source, shielded from aborts. Does nothing the second time. */
    @Override
    public final void close() {
        engine.checkCurrent("This stream");
        if (closed) {
            return;
        }
        closed = true;
        if (closeWithReader != null) {
            closeWithReader.close();
        }
        AsyncBody body = AsyncBody.currentOrNull();
        try (var _ = body == null ? null : body.enter(true)) {
            release();
        } catch (Exception error) {
            throw Failures.rethrow(error);
        }
    }
}

package dev.loomloop.api.stream;

import dev.loomloop.api.Loop;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Items that arrive over time, read by an async body with a plain {@code for} loop. Files, ports, events and Reactor
 * all give this one type. It is pulled: a source produces only what is asked for, or a bounded amount more.
 *
 * <p>A stream is read once. It releases its source at its end, on an error, on an abort while it waits, on
 * {@link #close}, and at the latest when the body that iterates over it ends. Use try-with-resources to release it
 * promptly after a {@code break}. It belongs to the loop that made it.
 *
 * <p>To write a source, implement {@link #pull} and {@link #release}.
 */
public abstract class AsyncStream<T extends @Nullable Object> implements Iterable<T>, AutoCloseable {
    private final Engine engine = Engine.current();
    private @Nullable Registration closeWithReader;
    private boolean iterated;
    private boolean closed;
    private boolean pulling;
    private boolean hasItem;
    private @Nullable T item;

    /** A stream of the current loop. */
    protected AsyncStream() {}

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
        engine.checkCurrent("This stream");
        if (iterated || closed) {
            throw new IllegalStateException("This stream has already been read or closed. Make a new one.");
        }
        iterated = true;
        closeWithReader = reader.atExit(this::close);
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                engine.checkCurrent("This stream");
                return hasItem || advance();
            }

            @Override
            @SuppressWarnings("NullAway") // Null only if T admits it.
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException("The stream has ended");
                }
                T next = item;
                item = null;
                hasItem = false;
                return next;
            }
        };
    }

    private boolean advance() {
        if (closed) {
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

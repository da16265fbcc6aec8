package dev.loomloop.api.stream;

import org.jspecify.annotations.Nullable;

/** Where a listener puts what it hears, for {@link AsyncStream#fromListener}. Safe from any number of threads. */
public interface StreamSink<T extends @Nullable Object> {
    /**
     * Adds an item. It waits only under {@link OverflowPolicy#BLOCK}.
     *
     * @return false if the item was refused, because the buffer is full or the stream has ended or been closed
     */
    boolean push(T item);

    /** Ends the stream after the buffered items. Does nothing if it has already ended. */
    void end();

    /**
     * Ends the stream with the error, after the buffered items. An error that the reader will not see is logged, unless
     * it is an abort or comes after the stream was closed.
     */
    void fail(Throwable error);

    /** How many items the overflow policy has dropped. */
    long dropped();

    /** Lets the loop end while the reader waits: for a source that is on the loop, or keeps it alive by itself. */
    void unref();
}

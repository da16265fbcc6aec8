package dev.loomloop.workers;

import dev.loomloop.api.Action;
import dev.loomloop.api.Registration;
import org.jspecify.annotations.Nullable;

/**
 * One end of a channel: a {@link MessagePort} whose messages need no casts.
 *
 * <p>The first loop that listens to it, waits on it or refs it becomes its owner, until it is transferred. It is closed
 * when the loop that last made, received or owned it ends.
 *
 * @param <S> what this end sends
 * @param <R> what this end receives
 */
public sealed interface TypedPort<S extends @Nullable Object, R extends @Nullable Object>
        extends Messenger<S, R>, Transferable, AutoCloseable permits MessagePort {
    /**
     * Calls the listener once, in the close phase, when this port has been closed or transferred, or when the other end
     * has been closed and all its messages have been read.
     */
    Registration onClose(Action listener);

    /** Makes it keep its loop alive while it is open, as its first listener does. */
    TypedPort<S, R> ref();

    /** Lets its loop end while it has listeners. A body that waits on it still keeps the loop alive. */
    TypedPort<S, R> unref();

    /** Whether it keeps its loop alive. */
    boolean hasRef();

    /**
     * Closes both ends. The other end still gets what was sent before; what this end has not read is dropped. Safe from
     * any thread, and harmless when repeated.
     */
    @Override
    void close();
}

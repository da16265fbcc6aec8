package dev.loomloop.workers;

import dev.loomloop.api.Handler;
import dev.loomloop.api.Registration;
import dev.loomloop.api.stream.AsyncStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a port and a worker have in common: messages both ways, each a {@linkplain StructuredClone structured clone}.
 *
 * <p>Any thread may send. Messages wait until they are read, by listeners or by bodies, but not both at once. Reading
 * belongs to one loop, and throws {@link IllegalStateException} elsewhere.
 *
 * @param <S> what this side sends
 * @param <R> what this side receives
 */
public sealed interface Messenger<S extends @Nullable Object, R extends @Nullable Object>
        permits TypedPort, TypedWorker {
    /**
     * Clones the message and queues it, after this thread's earlier ones. As in Node, it does nothing once either side
     * is closed. Safe from any thread.
     *
     * @throws DataCloneException if it cannot be cloned
     * @throws IllegalStateException if the receiver is at its limit of unread messages, 4,194,304 by default
     */
    void postMessage(S message);

    /** {@link #postMessage(Object)} that moves what is listed. If it throws, nothing is detached. */
    void postMessage(S message, Transferable... transfer);

    /**
     * Waits, in a body, until the receiver has room, and then posts. If the wait is aborted, nothing is sent.
     *
     * @throws ClosedPortException if either side is closed
     */
    void send(S message, Transferable... transfer);

    /**
     * Gives the listener each message, in poll, with ticks and microtasks run between messages. What it throws is an
     * uncaught error. While a port has a listener, it keeps its loop alive.
     */
    Registration onMessage(Handler<? super R> listener);

    /**
     * Waits, in a body, for the next message. An abort loses none.
     *
     * @throws ClosedPortException if no more will come
     */
    R receive();

    /** Takes the next message if one is there, like Node's {@code receiveMessageOnPort}. */
    Optional<Received<R>> receiveMessage();

    /** The messages, until the other side closes. Closing the stream leaves the unread ones for another reader. */
    AsyncStream<R> messages();
}

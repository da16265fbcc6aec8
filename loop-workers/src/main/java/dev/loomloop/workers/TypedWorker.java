package dev.loomloop.workers;

import dev.loomloop.api.Action;
import dev.loomloop.api.ErrorHandler;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Worker} whose messages need no casts, as its parent sees it. Sending, {@link #id} and {@link #name} are safe
 * from any thread; the rest belongs to the loop that started it.
 *
 * <p>Its events come in poll, in this order: online, the messages, an error, exit. Messages that nobody has read by the
 * exit can still be read.
 *
 * @param <S> what the parent sends
 * @param <R> what the worker sends
 */
public sealed interface TypedWorker<S extends @Nullable Object, R extends @Nullable Object>
        extends Messenger<S, R>, AutoCloseable permits Worker {
    /** A number that no other worker of this JVM has. */
    int id();

    /** Its name, {@code worker-ID} by default. Its threads are named after it. */
    String name();

    /** Calls the listener when the worker's main is about to run. */
    Registration onOnline(Action listener);

    /**
     * Gives the listener the very exception that ended the worker: a failure of its main, an uncaught error or an
     * unhandled rejection. With no listener, that is an uncaught error of the parent; if the parent has ended, it is
     * logged.
     */
    Registration onError(ErrorHandler listener);

    /** Gives the listener the exit code, even if the worker has already exited. */
    Registration onExit(Handler<? super Integer> listener);

    /**
     * The exit code, after all other events: 0 for running out of work, 1 for a failure or termination, or the code
     * that the worker chose. It is never rejected: see {@link #onError}.
     */
    Promise<Integer> exited();

    /**
     * Tells the worker that no more messages will come. After the earlier ones it sees its port close, so its stream
     * ends and its listeners no longer keep it alive. It can still answer. Safe from any thread.
     */
    void endMessages();

    /**
     * Stops the worker: it gets no more messages, its bodies are aborted, {@code Atomics.wait} and
     * {@link Worker#checkpoint} throw, and its main and callbacks are interrupted. Unlike in Node, {@code finally} blocks
     * run. The promise gives the exit code.
     *
     * <p>The JVM cannot kill a thread. If the worker ignores all this for its grace period and a second more, it is
     * given up: the promise is rejected with an {@link IllegalStateException} whose stack shows where it is.
     */
    Promise<Integer> terminate();

    /** Makes it keep the parent alive and hold back a virtual clock until it exits, as a new worker does. */
    TypedWorker<S, R> ref();

    /** Lets the parent end, which terminates the worker. */
    TypedWorker<S, R> unref();

    /** Terminates it. In a body, it also waits for the exit, shielded from aborts. */
    @Override
    void close();
}

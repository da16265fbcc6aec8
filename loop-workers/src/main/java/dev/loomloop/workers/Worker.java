package dev.loomloop.workers;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Action;
import dev.loomloop.api.Async;
import dev.loomloop.api.ErrorHandler;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.workers.clone.Shipment;
import dev.loomloop.workers.port.Endpoint;
import dev.loomloop.workers.port.Mailbox;
import dev.loomloop.workers.thread.WorkerThread;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A loop of its own on its own platform thread, for CPU-bound work. It lives until it runs out of work, fails or is
 * terminated, and no longer than the loop that started it. {@link TypedWorker} says which thread may do what.
 *
 * <p><b>Only messages and data are cloned.</b> What the lambda captures, and static fields, are shared with the parent.
 */
public final class Worker implements TypedWorker<@Nullable Object, @Nullable Object> {
    private final WorkerThread thread;
    private final MessagePort port;
    private final WorkerEvents events;

    private Worker(WorkerThread thread, MessagePort port, WorkerEvents events) {
        this.thread = thread;
        this.port = port;
        this.events = events;
    }

    /**
     * Starts a worker of the current loop. Its main is an async body, and is given the port to the parent.
     *
     * @throws IllegalStateException off any loop
     */
    public static Worker start(Handler<MessagePort> main) {
        return builder().start(main);
    }

    /** {@link #start} for messages that need no casts: {@code TypedWorker<Job, Result> w = Worker.typed(port -> ...)}. */
    public static <S extends @Nullable Object, R extends @Nullable Object> TypedWorker<S, R> typed(
            Handler<TypedPort<R, S>> main) {
        return builder().typed(main);
    }

    /** A builder with the default settings. */
    public static Builder builder() {
        return new Builder();
    }

    /** Whether the caller is a callback or body of a worker, alone or in a pool. */
    public static boolean isInWorker() {
        return WorkerThread.current() != null;
    }

    /**
     * The worker that runs the caller.
     *
     * @throws IllegalStateException anywhere else
     */
    public static WorkerContext current() {
        WorkerThread thread = WorkerThread.current();
        if (thread == null) {
            throw new IllegalStateException("Thread " + Thread.currentThread() + " is not running a worker's code.");
        }
        return new WorkerContext(thread);
    }

    /**
     * The cheap check that lets a CPU-bound loop be terminated. Outside a worker it does nothing.
     *
     * @throws AbortException if the caller's worker is being terminated
     */
    public static void checkpoint() {
        WorkerThread thread = WorkerThread.current();
        if (thread != null) {
            thread.checkpoint();
        }
    }

    @Override
    public int id() {
        return thread.id();
    }

    @Override
    public String name() {
        return thread.name();
    }

    @Override
    public void postMessage(@Nullable Object message) {
        port.postMessage(message);
    }

    @Override
    public void postMessage(@Nullable Object message, Transferable... transfer) {
        port.postMessage(message, transfer);
    }

    @Override
    public void send(@Nullable Object message, Transferable... transfer) {
        port.send(message, transfer);
    }

    @Override
    public Registration onMessage(Handler<? super @Nullable Object> listener) {
        return port.onMessage(listener);
    }

    @Override
    public @Nullable Object receive() {
        return port.receive();
    }

    @Override
    public Optional<Received<@Nullable Object>> receiveMessage() {
        return port.receiveMessage();
    }

    @Override
    public AsyncStream<@Nullable Object> messages() {
        return port.messages();
    }

    @Override
    public Registration onOnline(Action listener) {
        return events.onOnline(listener);
    }

    @Override
    public Registration onError(ErrorHandler listener) {
        return events.onError(listener);
    }

    @Override
    public Registration onExit(Handler<? super Integer> listener) {
        return events.onExit(listener);
    }

    @Override
    public Promise<Integer> exited() {
        return events.exited();
    }

    @Override
    public void endMessages() {
        port.endOutput();
    }

    @Override
    public Promise<Integer> terminate() {
        return events.terminate();
    }

    @Override
    public Worker ref() {
        events.request().ref();
        return this;
    }

    @Override
    public Worker unref() {
        events.request().unref();
        return this;
    }

    @Override
    public void close() {
        Promise<Integer> terminated = terminate();
        if (AsyncBody.currentOrNull() != null) {
            Async.shield(() -> Async.await(terminated));
        }
    }

    @Override
    public String toString() {
        return name();
    }

    /** The settings of a worker. One builder can start many; use it from one thread at a time. */
    public static final class Builder {
        private @Nullable String name;
        private @Nullable Object data;
        private Transferable[] transfer = {};
        private int capacity = Mailbox.DEFAULT_CAPACITY;
        private Duration grace = WorkerThread.DEFAULT_GRACE;

        private Builder() {}

        /** Names it. */
        public Builder name(String name) {
            this.name = requireNonNull(name, "name");
            return this;
        }

        /** Gives it {@link WorkerContext#data}. The value is cloned, and what is listed is moved, at the start. */
        public Builder data(Object data, Transferable... transfer) {
            this.data = requireNonNull(data, "data");
            this.transfer = transfer.clone();
            return this;
        }

        /** Bounds the unread messages in each direction, as {@link MessageChannel#MessageChannel(int)} does. */
        public Builder capacity(int capacity) {
            this.capacity = Mailbox.checkCapacity(capacity);
            return this;
        }

        /** How long, in real time, its clean-up may take when it ends. The default is 2 seconds. */
        public Builder grace(Duration grace) {
            this.grace = WorkerThread.notNegative(grace, "grace");
            return this;
        }

        /**
         * {@link Worker#start} with these settings.
         *
         * @throws DataCloneException if the data cannot be cloned, and then nothing is started or detached
         */
        public Worker start(Handler<MessagePort> main) {
            requireNonNull(main, "main");
            Engine parent = Engine.current();
            Shipment shipment = Shipment.pack(data, Arrays.asList(transfer));
            List<Endpoint> given = shipment.ports();
            WorkerThread thread = new WorkerThread(name, shipment.message());
            Endpoint outside = new Endpoint(capacity);
            MessagePort port = new MessagePort(outside, MessagePort.Role.TO_WORKER);
            WorkerEvents events = new WorkerEvents(parent, thread, port.receiver());
            try {
                thread.start(
                        grace,
                        () -> {
                            given.forEach(Endpoint::settleHere);
                            thread.checkpoint();
                            events.postOnline();
                            main.accept(new MessagePort(outside.peer(), MessagePort.Role.INSIDE_WORKER));
                        },
                        ending -> {
                            outside.peer().close();
                            events.postEnd(ending);
                        });
            } catch (RuntimeException | Error noThread) {
                events.request().cancel();
                shipment.rollBack();
                throw noThread;
            }
            shipment.commit();
            events.terminateWithParent();
            return new Worker(thread, port, events);
        }

        /** {@link Worker#typed} with these settings. */
        @SuppressWarnings("unchecked") // The types are the compiler's business only.
        public <S extends @Nullable Object, R extends @Nullable Object> TypedWorker<S, R> typed(
                Handler<TypedPort<R, S>> main) {
            return (TypedWorker<S, R>) (TypedWorker<?, ?>) start((Handler<MessagePort>) (Handler<?>) main);
        }
    }
}

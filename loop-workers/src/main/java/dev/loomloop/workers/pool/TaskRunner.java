package dev.loomloop.workers.pool;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Async;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Fn;
import dev.loomloop.api.Promise;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Context;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.workers.DataCloneException;
import dev.loomloop.workers.Transferable;
import dev.loomloop.workers.clone.Shipment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives tasks to a pool: the pool itself, or a view of it with options. Immutable, and safe from any thread.
 *
 * <p>A task runs as an async body of a worker, with the caller's {@code AsyncLocal} values. Its input and its result are
 * structured clones, but <b>what its lambda captures is shared</b>. It fails with the very exception that it threw, or:
 *
 * <ul>
 *   <li>{@link DataCloneException}, for its input or result;
 *   <li>{@link RejectedExecutionException}, if the queue is full, the pool is closed, or another of the pool's tasks
 *       waits for it and no worker can ever be free;
 *   <li>{@link AbortException} or {@link DeadlineException}, at once, while its worker is terminated and replaced;
 *   <li>{@link WorkerExitException}, if its worker crashed or could not be set up.
 * </ul>
 */
public sealed class TaskRunner permits WorkerPool {
    final Dispatcher dispatcher;
    private final TaskOptions options;

    TaskRunner(Dispatcher dispatcher, TaskOptions options) {
        this.dispatcher = dispatcher;
        this.options = options;
    }

    /** Tasks with equal keys run on the same worker, or on its replacement, one at a time and in order. */
    public final TaskRunner withKey(Object key) {
        int slot = Math.floorMod(requireNonNull(key, "key").hashCode(), dispatcher.settings.maxSize());
        return onSlot(slot);
    }

    final TaskRunner onSlot(int slot) {
        return with(new TaskOptions(slot, options.timeout(), options.signal(), options.transfer()));
    }

    /** Stops a task that runs for longer than this, in real time. Its wait in the queue does not count. */
    public final TaskRunner withTimeout(Duration timeout) {
        if (!requireNonNull(timeout, "timeout").isPositive()) {
            throw new IllegalArgumentException("The timeout must be positive: " + timeout);
        }
        return with(new TaskOptions(options.slot(), timeout, options.signal(), options.transfer()));
    }

    /** Stops a task, queued or running, when the signal aborts. */
    public final TaskRunner withSignal(AbortSignal signal) {
        AbortSignal earlier = options.signal();
        AbortSignal either = earlier == null ? requireNonNull(signal, "signal") : AbortSignal.any(earlier, signal);
        return with(new TaskOptions(options.slot(), options.timeout(), either, options.transfer()));
    }

    /** Moves these parts of a task's input instead of copying them. A task that is refused detaches nothing. */
    public final TaskRunner withTransfer(Transferable... transfer) {
        return with(new TaskOptions(options.slot(), options.timeout(), options.signal(), List.of(transfer)));
    }

    private TaskRunner with(TaskOptions changed) {
        return new TaskRunner(dispatcher, changed);
    }

    /** {@link #run(Object, Fn)} for a task with no input. */
    public final <R extends @Nullable Object> Promise<R> run(Callable<R> task) {
        return this.<@Nullable Void, R>run(null, ignoringInput(task));
    }

    /**
     * Queues a task from the current loop. The promise settles in poll; until then it keeps the loop alive and holds back
     * a virtual clock. If the loop ends first, the task is aborted.
     */
    public final <I extends @Nullable Object, R extends @Nullable Object> Promise<R> run(I input, Fn<I, R> task) {
        Promise<R> promise = tryRun(input, task, false);
        return promise != null ? promise : Promise.reject(dispatcher.refuseForLackOfRoom());
    }

    /** {@link #call(Object, Fn)} for a task with no input. */
    public final <R extends @Nullable Object> R call(Callable<R> task) {
        return this.<@Nullable Void, R>call(null, ignoringInput(task));
    }

    /**
     * Waits, in a body, for room in the queue and then for the result, and throws the task's failure as it is, checked or
     * not. Aborting the body aborts the task.
     */
    public final <I extends @Nullable Object, R extends @Nullable Object> R call(I input, Fn<I, R> task) {
        AsyncBody body = AsyncBody.current("WorkerPool.call");
        AbortSignal signal = options.signal();
        TaskRunner owned = withSignal(body.signal());
        List<Promise<R>> started = new ArrayList<>(1);
        Runnable start = () -> whenRoom(body, () -> {
            Promise<R> promise = owned.tryRun(input, task, PoolWorker.runsTasksIn(body, dispatcher));
            return promise != null && started.add(promise);
        });
        if (signal == null) {
            start.run();
        } else {
            Async.withSignal(signal, start::run);
        }
        // The abort reaches the task, whose outcome then follows at once.
        try (var _ = body.enter(true)) {
            return Async.await(started.getFirst());
        }
    }

    /** {@link #submit(Object, Fn)} for a task with no input. */
    public final <R extends @Nullable Object> CompletableFuture<R> submit(Callable<R> task) {
        return this.<@Nullable Void, R>submit(null, ignoringInput(task));
    }

    /**
     * Queues a task from any thread. Cancelling the future aborts the task. The future completes on the worker, so give
     * slow stages an executor of their own.
     */
    public final <I extends @Nullable Object, R extends @Nullable Object> CompletableFuture<R> submit(
            I input, Fn<I, R> task) {
        SubmittedTask<R> queued = new SubmittedTask<>(dispatcher, options);
        try {
            if (!offer(queued, input, task, false)) {
                throw dispatcher.refuseForLackOfRoom();
            }
        } catch (DataCloneException | RejectedExecutionException | AbortException refusal) {
            return CompletableFuture.failedFuture(refusal);
        }
        return queued.watched();
    }

    /** Repeats the attempt, whenever the queue has room, until it returns true. */
    final void whenRoom(AsyncBody body, BooleanSupplier attempt) {
        Task own = PoolWorker.currentTask(dispatcher);
        if (own == null) {
            dispatcher.submitters.whenRoom(body, attempt);
        } else {
            dispatcher.selfWaits.awaitRoom(
                    own, PoolWorker.runsTasksIn(body, dispatcher), () -> dispatcher.submitters.whenRoom(body, attempt));
        }
    }

    /** Null if the queue is full. */
    private <I extends @Nullable Object, R extends @Nullable Object> @Nullable Promise<R> tryRun(
            I input, Fn<I, R> task, boolean called) {
        PromisedTask<R> queued = new PromisedTask<>(dispatcher, options);
        try {
            return offer(queued, input, task, called) ? queued.watched() : null;
        } catch (DataCloneException | RejectedExecutionException | AbortException refusal) {
            return Promise.reject(refusal);
        }
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // The clone of the input has its type.
    private <I extends @Nullable Object, R extends @Nullable Object> boolean offer(
            Task queued, I input, Fn<I, R> task, boolean called) {
        requireNonNull(task, "task");
        AbortSignal signal = options.signal();
        if (signal != null) {
            signal.throwIfAborted();
        }
        Task giver = PoolWorker.currentTask(dispatcher);
        Shipment shipment = Shipment.pack(input, options.transfer());
        I copy = (I) shipment.message();
        queued.load(carry(() -> task.apply(copy)), shipment.ports());
        boolean accepted = false;
        try {
            accepted = dispatcher.offer(queued);
        } finally {
            if (accepted) {
                shipment.commit();
            } else {
                shipment.rollBack();
            }
        }
        if (accepted && giver != null) {
            dispatcher.selfWaits.given(giver, queued, called);
        }
        return accepted;
    }

    private static Callable<@Nullable Object> carry(Callable<@Nullable Object> work) {
        Engine engine = Engine.currentOrNull();
        if (engine != null) {
            return engine.carry(work);
        }
        Context context = Context.current();
        return context == null ? work : () -> Context.<@Nullable Object, Exception>call(context, work::call);
    }

    private static <R extends @Nullable Object> Fn<@Nullable Void, R> ignoringInput(Callable<R> task) {
        requireNonNull(task, "task");
        return _ -> task.call();
    }
}

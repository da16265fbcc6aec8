package dev.loomloop.workers.pool;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Async;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Promise;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.workers.Transferable;
import dev.loomloop.workers.thread.WorkerThread;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Workers that share a queue of tasks; {@link TaskRunner} has the ways to give them one. It belongs to no loop, so it can
 * be built anywhere and used from many. Safe from any thread. An idle pool keeps neither a loop nor the JVM alive.
 *
 * <p>A worker that crashes is replaced. Its task fails; if it had none, the error is logged, as is a failed teardown.
 *
 * @param <S> the state that each worker has to itself
 */
public final class WorkerPool<S extends @Nullable Object> extends TaskRunner implements AutoCloseable {
    /** Each worker takes threads from the operating system, and a slot from the start. */
    private static final int MOST_WORKERS = 4_096;

    private static final AtomicInteger NUMBER = new AtomicInteger();

    private WorkerPool(PoolSettings settings) {
        super(new Dispatcher(settings), TaskOptions.NONE);
        dispatcher.startMinimum();
    }

    /** A builder for a pool whose workers have no state. */
    public static Builder<@Nullable Void> builder() {
        return WorkerPool.<@Nullable Void>builder(() -> null);
    }

    /** A builder for a pool in which each new worker first runs the set-up, in its body, to get its {@link #state}. */
    public static <S extends @Nullable Object> Builder<S> builder(Callable<S> setUp) {
        return new Builder<>(requireNonNull(setUp, "setUp"));
    }

    /**
     * For a task: its worker's state.
     *
     * @throws IllegalStateException outside this pool's workers
     */
    @SuppressWarnings({"unchecked", "NullAway"}) // It is what the set-up returned.
    public S state() {
        return (S) callingWorker("state").state();
    }

    /**
     * For a task: returns the argument, and moves it to the caller with the result instead of copying it.
     *
     * @throws IllegalStateException outside this pool's workers
     */
    public <T extends Transferable> T transfer(T part) {
        callingWorker("transfer").transfer(requireNonNull(part, "part"));
        return part;
    }

    private PoolWorker callingWorker(String method) {
        PoolWorker worker = PoolWorker.current(dispatcher);
        if (worker == null) {
            throw new IllegalStateException(
                    method + " is for the tasks of " + this + ", and cannot be called on " + Thread.currentThread());
        }
        return worker;
    }

    /**
     * {@linkplain #run(Callable) Runs} the task once on each worker that the pool has now, after the tasks already
     * queued. A worker that starts later does not run it: what every worker needs belongs in the set-up.
     */
    public <R extends @Nullable Object> Promise<List<R>> runOnEach(Callable<R> task) {
        List<Promise<R>> results = new ArrayList<>();
        for (PoolWorker worker : dispatcher.workers()) {
            results.add(onSlot(worker.slot).run(task));
        }
        return Promise.all(results);
    }

    /** Waits, in a body, until the queue has room: backpressure for a producer that uses {@link #run}. */
    public void awaitRoom() {
        whenRoom(AsyncBody.current("awaitRoom"), () -> true);
    }

    /** Its figures now. */
    public PoolStatistics statistics() {
        return dispatcher.statistics();
    }

    /**
     * Refuses new tasks, runs those that it has, and tears the workers down. Tasks left after the close timeout are
     * aborted. A body awaits the end, shielded from aborts, and a thread that is no loop's blocks for it; a plain
     * callback or one of the pool's own tasks does not wait. Calling it again is harmless.
     */
    @Override
    public void close() {
        CompletableFuture<@Nullable Void> ended = closeAsync();
        Engine engine = Engine.currentOrNull();
        if (engine == null) {
            ended.join();
        } else if (AsyncBody.currentOrNull() != null && PoolWorker.current(dispatcher) == null) {
            try (var _ = engine.request("WorkerPool close")) {
                Async.shield(() -> Async.await(ended));
            }
        }
    }

    /** {@link #close} without waiting. The future completes when every worker has ended or has been given up. */
    public CompletableFuture<@Nullable Void> closeAsync() {
        dispatcher.close();
        return dispatcher.ended.copy();
    }

    /** {@link #closeAsync} that fails all queued and running tasks at once, with an {@link AbortException}. */
    public CompletableFuture<@Nullable Void> destroy() {
        dispatcher.destroy();
        return dispatcher.ended.copy();
    }

    @Override
    public String toString() {
        return dispatcher.settings.name();
    }

    /** The settings of a pool. Use it from one thread at a time. */
    public static final class Builder<S extends @Nullable Object> {
        private final Callable<S> setUp;
        private Handler<? super S> tearDown = _ -> {};
        private @Nullable String name;
        private int minSize = 1;
        private @Nullable Integer maxSize;
        private int queueLimit = 1 << 20;
        private long tasksPerWorker = Long.MAX_VALUE;
        private Duration idleTimeout = Duration.ofSeconds(30);
        private Duration closeTimeout = Duration.ofSeconds(30);
        private Duration grace = WorkerThread.DEFAULT_GRACE;

        private Builder(Callable<S> setUp) {
            this.setUp = setUp;
        }

        /** Runs on each worker that was set up, in its body, however it ends. It may await. */
        public Builder<S> tearDown(Handler<? super S> tearDown) {
            this.tearDown = requireNonNull(tearDown, "tearDown");
            return this;
        }

        /** Names its threads and errors. The default is {@code pool-N}. */
        public Builder<S> name(String name) {
            this.name = requireNonNull(name, "name");
            return this;
        }

        /** How many workers start with the pool, side by side, and stay when idle. The default is 1. */
        public Builder<S> minSize(int workers) {
            minSize = (int) atLeast(0, workers, "minSize");
            return this;
        }

        /** How many workers it may have, up to 4,096. The default is one per core, or the minimum if that is more. */
        public Builder<S> maxSize(int workers) {
            maxSize = (int) atLeast(1, workers, "maxSize");
            return this;
        }

        /** Sets both sizes. */
        public Builder<S> size(int workers) {
            return minSize(workers).maxSize(workers);
        }

        /** How many tasks may wait for a worker. The default is 1,048,576. */
        public Builder<S> queueLimit(int tasks) {
            queueLimit = (int) atLeast(1, tasks, "queueLimit");
            return this;
        }

        /** Replaces each worker after this many tasks, for state that grows. By default there is no limit. */
        public Builder<S> tasksPerWorker(long tasks) {
            tasksPerWorker = atLeast(1, tasks, "tasksPerWorker");
            return this;
        }

        /** How long a worker beyond the minimum stays with nothing to do. The default is 30 seconds. */
        public Builder<S> idleTimeout(Duration timeout) {
            idleTimeout = WorkerThread.notNegative(timeout, "idleTimeout");
            return this;
        }

        /** How long {@link WorkerPool#close} lets the tasks run. The default is 30 seconds. */
        public Builder<S> closeTimeout(Duration timeout) {
            closeTimeout = WorkerThread.notNegative(timeout, "closeTimeout");
            return this;
        }

        /** How long a worker that is stopped has for its clean-up and teardown. The default is 2 seconds. */
        public Builder<S> grace(Duration grace) {
            this.grace = WorkerThread.notNegative(grace, "grace");
            return this;
        }

        /** Builds the pool and starts its minimum of workers, without waiting for them. It needs no loop. */
        @SuppressWarnings("unchecked") // The teardown is given what the set-up returned.
        public WorkerPool<S> build() {
            int max = maxSize != null
                    ? maxSize
                    : Math.max(minSize, Runtime.getRuntime().availableProcessors());
            if (max > MOST_WORKERS) {
                throw new IllegalArgumentException("A pool may have " + MOST_WORKERS + " workers at most: " + max);
            }
            if (minSize > max) {
                throw new IllegalArgumentException("The minSize " + minSize + " exceeds the maxSize " + max);
            }
            return new WorkerPool<>(new PoolSettings(
                    name != null ? name : "pool-" + NUMBER.incrementAndGet(),
                    minSize,
                    max,
                    queueLimit,
                    tasksPerWorker,
                    idleTimeout,
                    closeTimeout,
                    grace,
                    setUp,
                    (Handler<@Nullable Object>) tearDown));
        }

        private static long atLeast(int least, long value, String setting) {
            if (value < least) {
                throw new IllegalArgumentException("The " + setting + " must be at least " + least + ": " + value);
            }
            return value;
        }
    }
}

package dev.loomloop.workers.pool;

import dev.loomloop.api.Async;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Results;
import dev.loomloop.api.spi.SpinPolicy;
import dev.loomloop.api.spi.Wait;
import dev.loomloop.workers.Transferable;
import dev.loomloop.workers.clone.Shipment;
import dev.loomloop.workers.port.Endpoint;
import dev.loomloop.workers.thread.Interruptions;
import dev.loomloop.workers.thread.WorkerThread;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * One worker of a pool. Its main body runs task after task, so a task can await and costs no thread of its own.
 *
 * <p>The body says that it is asleep and then looks for a task; the dispatcher assigns one and then looks whether it is
 * asleep. So no wake-up is lost.
 */
final class PoolWorker {
    /** A busy worker turns its loop this often, for the timers and callbacks that its tasks have left. */
    private static final long TURN_NANOS = 2_000_000;

    final WorkerThread thread;
    final int slot;
    private final Dispatcher dispatcher;

    // Written under the dispatcher's monitor.
    volatile @Nullable Task task;
    volatile boolean dismissed;
    long tasksDone;
    boolean stopped;

    /** Whether its set-up has succeeded. */
    volatile boolean ready;

    // Written by the body alone.
    volatile long tasksBegun;
    private volatile @Nullable Sleep sleep;

    // Owned by the worker's loop.
    private @Nullable AsyncBody main;
    private @Nullable Object state;
    private @Nullable Task running;
    private final List<Transferable> toTransfer = new ArrayList<>();

    PoolWorker(Dispatcher dispatcher, int slot, String name) {
        this.dispatcher = dispatcher;
        this.slot = slot;
        thread = new WorkerThread(name, this);
    }

    /** The worker of that pool which runs the caller, or null. */
    static @Nullable PoolWorker current(Dispatcher dispatcher) {
        WorkerThread thread = WorkerThread.current();
        return thread != null && thread.data() instanceof PoolWorker worker && worker.dispatcher == dispatcher
                ? worker
                : null;
    }

    /**
     * The task of that pool which runs the caller, or null.
     *
     * @throws RejectedExecutionException in a set-up, which the pool might give its own task to wait for
     */
    static @Nullable Task currentTask(Dispatcher dispatcher) {
        PoolWorker worker = current(dispatcher);
        if (worker != null && !worker.ready) {
            throw new RejectedExecutionException("A worker of " + dispatcher.settings.name()
                    + " cannot use that pool until its set-up has returned.");
        }
        return worker == null ? null : worker.running;
    }

    /** Whether the calling body is the one that runs that pool's tasks, and not one that a task has started. */
    static boolean runsTasksIn(AsyncBody caller, Dispatcher dispatcher) {
        PoolWorker worker = current(dispatcher);
        return worker != null && caller.equals(worker.main);
    }

    void start() {
        thread.start(dispatcher.settings.grace(), this::live, ending -> dispatcher.workerEnded(this, ending));
    }

    void assign(@Nullable Task next) {
        if (next != null) {
            next.worker = this;
        }
        task = next;
    }

    void wake() {
        Sleep asleep = sleep;
        if (asleep != null) {
            asleep.engine.post(asleep::grant);
        }
    }

    void warn(String message, @Nullable Throwable error) {
        thread.engine().warn(message, error);
    }

    @Nullable
    Object state() {
        if (!ready) {
            throw new IllegalStateException("The worker has no state until its set-up has returned.");
        }
        return state;
    }

    void transfer(Transferable part) {
        toTransfer.add(part);
    }

    private void live() throws Exception {
        thread.checkpoint();
        AsyncBody body = AsyncBody.current("A pool's worker");
        main = body;
        state = dispatcher.settings.setUp().call();
        ready = true;
        body.atExit(() -> {
            // Termination has interrupted the task, not the teardown.
            Thread.interrupted();
            dispatcher.settings.tearDown().accept(state);
            // Or a timer that a task has left would keep it alive.
            thread.terminate(0);
        });
        long turnedNanos = System.nanoTime();
        for (Task next = awaitTask(body); next != null; next = awaitTask(body)) {
            long now = run(next, body);
            if (now - turnedNanos > TURN_NANOS) {
                turnedNanos = now;
                Async.await(Async.immediate());
            }
        }
    }

    /** Null once it has been dismissed. */
    private @Nullable Task awaitTask(AsyncBody body) {
        body.giveWay();
        SpinPolicy.beforeSleep(this::hasNews, Long.MAX_VALUE);
        while (true) {
            thread.checkpoint();
            body.checkAbort();
            Task next = task;
            if (next != null || dismissed) {
                return next;
            }
            sleep(body);
        }
    }

    private boolean hasNews() {
        return task != null || dismissed;
    }

    private void sleep(AsyncBody body) {
        Sleep asleep = new Sleep(body);
        sleep = asleep;
        try (var _ = body.engine().hold("an idle worker of a pool");
                var _ = Async.setTimeout(this::onIdleTimeout, dispatcher.settings.idleTimeout())) {
            if (!hasNews()) {
                asleep.await();
            }
        } finally {
            sleep = null;
        }
    }

    private void onIdleTimeout() {
        dispatcher.retireIfSpare(this);
        if (dismissed) {
            wake();
        }
    }

    /** Returns when it ended. */
    private long run(Task next, AsyncBody body) {
        tasksBegun = tasksDone + 1;
        Duration timeout = next.options.timeout();
        Future<?> alarm = timeout == null
                ? null
                : dispatcher.alarms.set(timeout, () -> dispatcher.stop(next, new DeadlineException(timeout)));
        long startNanos = System.nanoTime();
        Object value = null;
        List<Endpoint> ports = List.of();
        Throwable error = null;
        running = next;
        try {
            Shipment result = Shipment.pack(Results.check(body.nested(next.begin())), toTransfer);
            result.commit();
            value = result.message();
            ports = result.ports();
        } catch (Throwable thrown) {
            error = thrown;
        }
        long endNanos = System.nanoTime();
        running = null;
        toTransfer.clear();
        if (alarm != null) {
            alarm.cancel(false);
        }
        if (error != null && isEnding(body.engine())) {
            // The task's outcome is the worker's end, which says why.
            throw Failures.rethrow(error);
        }
        // A task's interrupt flag ends with the task.
        Thread.interrupted();
        boolean heard =
                dispatcher.finish(this, next, error != null, startNanos, endNanos) && next.deliver(error, value, ports);
        if (!heard) {
            ports.forEach(Endpoint::close);
        }
        Throwable unheard = heard || error == null ? null : Interruptions.besides(error);
        if (unheard != null) {
            warn("A task failed after its caller had stopped waiting", unheard);
        }
        return endNanos;
    }

    private boolean isEnding(Engine engine) {
        return thread.isTerminating() || engine.closing().isAborted();
    }

    private static final class Sleep extends Wait {
        final Engine engine;

        Sleep(AsyncBody body) {
            super(body);
            engine = body.engine();
        }

        @Override
        protected void withdraw() {}

        @Override
        public String toString() {
            return "a task of its pool";
        }
    }
}

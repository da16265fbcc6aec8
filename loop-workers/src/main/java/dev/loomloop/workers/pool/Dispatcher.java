package dev.loomloop.workers.pool;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.spi.Chain;
import dev.loomloop.workers.thread.RoomWaiters;
import dev.loomloop.workers.thread.WorkerThread.Ending;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Which task runs on which worker. Safe from any thread: its monitor guards all scheduling state, that of tasks and
 * workers included. Outcomes are delivered outside the monitor, since they run the user's code.
 *
 * <p>A pool has one slot for each worker that it may have. A slot outlives its workers, which is what keys refer to.
 * While a slot is empty or idle, no task that it could run is queued.
 */
@SuppressWarnings("ReferenceEquality")
final class Dispatcher {
    private static final class Slot {
        final Chain<Task> pinned = new Chain<>();

        @Nullable
        PoolWorker worker;
    }

    /** What a loop's metrics call a wait for room. */
    static final String ROOM = "room in a WorkerPool's queue";

    final PoolSettings settings;
    final RoomWaiters submitters = new RoomWaiters(ROOM, this::hasRoom);
    final Alarms alarms;
    final SelfWaits selfWaits = new SelfWaits(this);

    /** Completes once it is closed and every worker has ended or been given up. */
    final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();

    private final Slot[] slots;
    private final Chain<Task> shared = new Chain<>();
    private final Tally tally = new Tally();

    private long nextNumber;
    private int queued;

    /** Workers that have not ended, those that have left their slot included. */
    private int alive;

    private boolean closed;

    Dispatcher(PoolSettings settings) {
        this.settings = settings;
        alarms = new Alarms(settings.name());
        slots = new Slot[settings.maxSize()];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = new Slot();
        }
    }

    synchronized void startMinimum() {
        for (int i = 0; i < settings.minSize(); i++) {
            startWorker(i);
        }
    }

    /**
     * Returns false if the queue is full.
     *
     * @throws RejectedExecutionException if it is closed
     */
    boolean offer(Task task) {
        task.queuedNanos = System.nanoTime();
        PoolWorker worker;
        synchronized (this) {
            if (closed) {
                tally.refused++;
                throw new RejectedExecutionException(settings.name() + " is closed and takes no more tasks.");
            }
            int pinned = task.options.slot();
            int slot = pinned == TaskOptions.ANY_SLOT ? freeSlot(0, slots.length) : freeSlot(pinned, pinned + 1);
            if (slot < 0) {
                return enqueue(task, pinned == TaskOptions.ANY_SLOT ? shared : slots[pinned].pinned);
            }
            worker = slots[slot].worker;
            worker = worker == null ? startWorker(slot) : worker;
            worker.assign(task);
        }
        worker.wake();
        return true;
    }

    /** The first that is idle, so that the last ones can time out; or else the first that is empty; or else -1. */
    private int freeSlot(int from, int to) {
        int empty = -1;
        for (int i = from; i < to; i++) {
            PoolWorker worker = slots[i].worker;
            if (worker != null && worker.task == null) {
                return i;
            }
            empty = worker == null && empty < 0 ? i : empty;
        }
        return empty;
    }

    private boolean enqueue(Task task, Chain<Task> queue) {
        if (queued == settings.queueLimit()) {
            return false;
        }
        task.number = nextNumber++;
        task.place = queue.add(task);
        queued++;
        return true;
    }

    private void dequeue(Task task) {
        requireNonNull(task.place).remove();
        task.place = null;
        queued--;
    }

    /** Takes the oldest task that the slot may run. */
    private @Nullable Task takeFor(int slot) {
        Task own = slots[slot].pinned.first();
        Task any = shared.first();
        Task oldest = own == null || (any != null && any.number < own.number) ? any : own;
        if (oldest != null) {
            dequeue(oldest);
        }
        return oldest;
    }

    private synchronized boolean hasRoom() {
        return closed || queued < settings.queueLimit();
    }

    /** Whether there is room, or a worker outside those slots will make some. */
    synchronized boolean canMakeRoomWithout(Set<Integer> stuck) {
        for (int i = 0; i < slots.length; i++) {
            if (!stuck.contains(i) && !(shared.isEmpty() && slots[i].pinned.isEmpty())) {
                return true;
            }
        }
        return hasRoom();
    }

    synchronized RejectedExecutionException refuseForLackOfRoom() {
        tally.refused++;
        return new RejectedExecutionException(settings.name() + " already has " + settings.queueLimit()
                + " tasks waiting. Use call, which waits for room, or raise the queueLimit.");
    }

    private PoolWorker startWorker(int slot) {
        PoolWorker worker = new PoolWorker(this, slot, settings.name() + "-" + (tally.workersStarted + 1));
        worker.start();
        slots[slot].worker = worker;
        tally.workersStarted++;
        alive++;
        return worker;
    }

    /** For a worker whose task has ended. Returns false if the task had been stopped, and so has its outcome already. */
    boolean finish(PoolWorker worker, Task task, boolean failed, long startNanos, long endNanos) {
        synchronized (this) {
            if (worker.task != task) {
                return false;
            }
            tally.ran(failed, startNanos - task.queuedNanos, endNanos - startNanos);
            task.leave();
            if (++worker.tasksDone == settings.tasksPerWorker()) {
                replace(worker);
            } else {
                worker.assign(takeFor(worker.slot));
                if (closed && worker.task == null) {
                    dismiss(worker);
                }
            }
        }
        submitters.wakeOne();
        return true;
    }

    /** For a worker that has been idle for the whole timeout. */
    synchronized void retireIfSpare(PoolWorker worker) {
        if (worker.task == null && !worker.dismissed && workers().size() > settings.minSize()) {
            dismiss(worker);
        }
    }

    private void dismiss(PoolWorker worker) {
        slots[worker.slot].worker = null;
        worker.dismissed = true;
        worker.assign(null);
    }

    private void replace(PoolWorker worker) {
        replace(worker, takeFor(worker.slot));
    }

    /** One that was never used is replaced only for a task, so that workers which always crash cannot spin. */
    private void replace(PoolWorker worker, @Nullable Task next) {
        dismiss(worker);
        boolean used = worker.stopped || worker.tasksBegun > 0;
        if (next != null || (!closed && used && workers().size() < settings.minSize())) {
            PoolWorker successor = startWorker(worker.slot);
            successor.assign(next);
            successor.wake();
        }
    }

    /** Fails a task that has no outcome yet. A running one may have left its worker's state half changed. */
    void stop(Task task, Throwable error) {
        stop(task, error, true);
    }

    /** Fails a task unless a worker has taken it. */
    void stopIfQueued(Task task, Throwable error) {
        stop(task, error, false);
    }

    private void stop(Task task, Throwable error, boolean evenIfRunning) {
        PoolWorker worker;
        synchronized (this) {
            worker = task.worker;
            if (task.place == null && (worker == null || !evenIfRunning)) {
                return;
            }
            tally.aborted++;
            task.leave();
            if (worker == null) {
                dequeue(task);
            } else {
                worker.stopped = true;
                replace(worker);
            }
        }
        if (worker != null) {
            worker.thread.terminate(1);
        }
        submitters.wakeOne();
        task.fail(error);
    }

    /** For a worker that has ended, or has been given up. */
    void workerEnded(PoolWorker worker, Ending ending) {
        Task task;
        synchronized (this) {
            task = worker.task;
            if (task != null && worker.ready && worker.tasksBegun == worker.tasksDone && !task.handedOn) {
                task.handedOn = true;
                replace(worker, task);
                task = null;
            } else if (task != null) {
                task.leave();
                tally.ran(true, 0, 0);
            }
            if (!worker.dismissed) {
                replace(worker);
            }
            alive--;
        }
        submitters.wakeOne();
        boolean heard =
                task != null && task.fail(new WorkerExitException(worker.thread.name(), ending.code(), ending.error()));
        if (!heard && ending.error() != null) {
            worker.warn(
                    ending.stuck() ? "The worker ignored its termination, and is still running" : "The worker failed",
                    ending.error());
        }
        endIfDone();
    }

    /** Takes no more tasks. Each worker leaves when it has none left. */
    void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            for (Slot slot : slots) {
                PoolWorker worker = slot.worker;
                if (worker != null && worker.task == null) {
                    dismiss(worker);
                    worker.wake();
                }
            }
            if (alive > 0) {
                var _ = alarms.set(settings.closeTimeout(), this::destroy);
            }
        }
        submitters.wakeOne();
        endIfDone();
    }

    /** Closes it, and fails every task. */
    void destroy() {
        close();
        List<Task> waiting = new ArrayList<>();
        List<Task> running = new ArrayList<>();
        synchronized (this) {
            for (int i = 0; i < slots.length; i++) {
                for (Task task = takeFor(i); task != null; task = takeFor(i)) {
                    task.leave();
                    waiting.add(task);
                }
                PoolWorker worker = slots[i].worker;
                if (worker != null && worker.task != null) {
                    running.add(worker.task);
                }
            }
            tally.aborted += waiting.size();
        }
        AbortException reason = new AbortException(settings.name() + " was shut down before the task had ended");
        waiting.forEach(task -> task.fail(new AbortException(reason)));
        running.forEach(task -> task.abort(reason));
    }

    private void endIfDone() {
        synchronized (this) {
            if (!closed || alive > 0) {
                return;
            }
        }
        alarms.shutDown();
        ended.complete(null);
    }

    /** Those that have a slot. */
    synchronized List<PoolWorker> workers() {
        List<PoolWorker> workers = new ArrayList<>();
        for (Slot slot : slots) {
            if (slot.worker != null) {
                workers.add(slot.worker);
            }
        }
        return workers;
    }

    synchronized PoolStatistics statistics() {
        List<PoolWorker> workers = workers();
        int running =
                (int) workers.stream().filter(worker -> worker.task != null).count();
        return tally.snapshot(workers.size(), running, queued, slots.length);
    }
}

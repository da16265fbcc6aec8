package dev.loomloop.reactor.schedule;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.scheduler.Scheduler;

/** Tasks that can be disposed of together. The loop's own queue keeps them in order. Safe from any thread. */
final class LoopWorker implements Scheduler.Worker {
    final LoopScheduler scheduler;
    private final HopGuard guard;

    /** Set before {@link #timed} is read, and read by the loop after it has added to that, so no timer is left. */
    private volatile boolean disposed;

    /** The loop's, but for the null check: most workers never have a timer, and their disposal need not wake it. */
    private volatile @Nullable Set<TimedTask> timed;

    /** Set, on any thread, when the loop ends with a task of this worker waiting. */
    private volatile boolean stranded;

    LoopWorker(LoopScheduler scheduler) {
        this.scheduler = scheduler;
        this.guard = new HopGuard(scheduler.engine);
    }

    @Override
    public Disposable schedule(Runnable code) {
        boolean first = guard.isFirst(requireNonNull(code, "task"));
        Task task = submit(new Task(this, code), code, false);
        if (first) {
            guard.onFirstAccepted(code);
        }
        return task;
    }

    @Override
    public Disposable schedule(Runnable code, long delay, TimeUnit unit) {
        long delayNanos = unit.toNanos(delay);
        if (delayNanos <= 0) {
            return schedule(code);
        }
        return submit(new TimedTask(this, requireNonNull(code, "task"), delayNanos, TimedTask.ONCE), code, true);
    }

    @Override
    public Disposable schedulePeriodically(Runnable code, long initialDelay, long period, TimeUnit unit) {
        long delayNanos = Math.max(unit.toNanos(initialDelay), 0);
        long periodNanos = Math.max(unit.toNanos(period), 0);
        return submit(new TimedTask(this, requireNonNull(code, "task"), delayNanos, periodNanos), code, delayNanos > 0);
    }

    private Task submit(Task task, Runnable code, boolean onlySetsTimer) {
        try {
            if (disposed) {
                throw LoopScheduler.rejected("This worker of " + scheduler);
            }
            scheduler.submit(task, onlySetsTimer);
        } catch (RejectedExecutionException refused) {
            var _ = task.claim();
            if (!guard.absorbsRejection(code, refused) && !StrandedTimers.absorbsRejection(code, refused, disposed)) {
                throw refused;
            }
        }
        return task;
    }

    boolean keeps(Task task) {
        return !disposed && scheduler.keeps(task);
    }

    /**
     * At the loop's end: whether the task was left waiting. The error for the first makes its operator dispose of this
     * worker, which must not hide the others, for they may hold items or a failure.
     */
    boolean strands(TimedTask task) {
        if (!task.isDisposed()) {
            stranded = true;
        }
        return stranded;
    }

    @Override
    public boolean isDisposed() {
        return disposed || scheduler.isDisposed();
    }

    @Override
    public void dispose() {
        if (disposed) {
            return;
        }
        disposed = true;
        guard.close();
        Set<TimedTask> tasks = timed;
        if (tasks != null && !stranded) {
            scheduler.engine.runOnLoop(() -> List.copyOf(tasks).forEach(TimedTask::dispose));
        }
    }

    /** On the loop. */
    void track(TimedTask task) {
        Set<TimedTask> tasks = timed;
        if (tasks == null) {
            tasks = new HashSet<>();
            timed = tasks;
        }
        tasks.add(task);
        scheduler.track(task);
    }

    /** On the loop. */
    void forget(TimedTask task) {
        requireNonNull(timed).remove(task);
        scheduler.forget(task);
    }
}

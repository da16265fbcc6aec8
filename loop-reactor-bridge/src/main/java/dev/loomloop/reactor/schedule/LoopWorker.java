package dev.loomloop.reactor.schedule;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Registration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.scheduler.Scheduler;

/** Tasks that can be disposed of together. The loop's own queue keeps them in order. Safe from any thread. */
final class LoopWorker implements Scheduler.Worker {
    final LoopScheduler scheduler;

    /** Set before {@link #timed} is read, and read by the loop after it has added to that, so no timer is left. */
    private volatile boolean disposed;

    /** The loop's, but for the null check: most workers never have a timer, and their disposal need not wake it. */
    private volatile @Nullable Set<TimedTask> timed;

    /** Written before {@link #disposed} is read, and read after that is set, so no listener is left. */
    private volatile @Nullable Registration endListener;

    /** Plain: it matters only for an operator that schedules one task at a time, through the loop's queue. */
    private boolean used;

    LoopWorker(LoopScheduler scheduler) {
        this.scheduler = scheduler;
    }

    @Override
    public Disposable schedule(Runnable code) {
        boolean first = !used;
        if (first) {
            used = true;
        }
        Task task = submit(new Task(this, requireNonNull(code, "task")), false);
        if (first) {
            watchForEnd(code);
        }
        return task;
    }

    private void watchForEnd(Runnable code) {
        Registration listener = StrandedOperators.watch(scheduler.engine, code);
        if (listener != null) {
            endListener = listener;
            if (disposed) {
                listener.close();
            }
        }
    }

    @Override
    public Disposable schedule(Runnable code, long delay, TimeUnit unit) {
        long delayNanos = unit.toNanos(delay);
        if (delayNanos <= 0) {
            return schedule(code);
        }
        return submit(new TimedTask(this, requireNonNull(code, "task"), delayNanos, TimedTask.ONCE), true);
    }

    @Override
    public Disposable schedulePeriodically(Runnable code, long initialDelay, long period, TimeUnit unit) {
        long delayNanos = Math.max(unit.toNanos(initialDelay), 0);
        long periodNanos = Math.max(unit.toNanos(period), 0);
        return submit(new TimedTask(this, requireNonNull(code, "task"), delayNanos, periodNanos), delayNanos > 0);
    }

    private Task submit(Task task, boolean onlySetsTimer) {
        if (disposed) {
            throw LoopScheduler.rejected("This worker of " + scheduler);
        }
        scheduler.submit(task, onlySetsTimer);
        return task;
    }

    boolean keeps(Task task) {
        return !disposed && scheduler.keeps(task);
    }

    @Override
    public boolean isDisposed() {
        return disposed || scheduler.isDisposed();
    }

    @Override
    public void dispose() {
        disposed = true;
        Registration listener = endListener;
        if (listener != null) {
            listener.close();
        }
        Set<TimedTask> tasks = timed;
        if (tasks != null) {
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

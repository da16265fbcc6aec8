package dev.loomloop.reactor.schedule;

import dev.loomloop.api.Loop;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import reactor.core.Disposable;
import reactor.core.Exceptions;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Scheduler;

/** A loop as a Reactor scheduler. Safe from any thread, except for what is marked as the loop's. */
public final class LoopScheduler implements Scheduler {
    final Engine engine;

    /** Owns the tasks that are scheduled without a worker. */
    private final LoopWorker direct;

    private final Sinks.Empty<Void> drained = Sinks.empty();

    /** Set by either kind of disposal, from any thread. */
    private volatile boolean refusing;

    /** Set by the forceful kind: tasks that were accepted no longer run. */
    private volatile boolean stopped;

    /** The loop's: the tasks that wait for a timer, of all workers. */
    private final Set<TimedTask> timed = new LinkedHashSet<>();

    /** The loop's: the tasks accepted before the disposal have run or are in {@link #timed}. */
    private boolean draining;

    public LoopScheduler(Loop loop) {
        engine = loop.engine();
        direct = new LoopWorker(this);
    }

    @Override
    public Disposable schedule(Runnable task) {
        return direct.schedule(task);
    }

    @Override
    public Disposable schedule(Runnable task, long delay, TimeUnit unit) {
        return direct.schedule(task, delay, unit);
    }

    @Override
    public Disposable schedulePeriodically(Runnable task, long initialDelay, long period, TimeUnit unit) {
        return direct.schedulePeriodically(task, initialDelay, period, unit);
    }

    @Override
    public Worker createWorker() {
        return new LoopWorker(this);
    }

    /** As Reactor specifies, milliseconds and coarser units count from the epoch, and finer ones only measure spans. */
    @Override
    public long now(TimeUnit unit) {
        return unit.compareTo(TimeUnit.MILLISECONDS) >= 0
                ? unit.convert(engine.epochMillis(), TimeUnit.MILLISECONDS)
                : unit.convert(engine.nanoTime(), TimeUnit.NANOSECONDS);
    }

    @Override
    public void init() {
        if (isDisposed()) {
            throw new IllegalStateException(this + " is disposed and cannot start again. Make a new one.");
        }
    }

    @Override
    public boolean isDisposed() {
        return refusing || engine.closing().isAborted();
    }

    @Override
    public void dispose() {
        if (!stopped) {
            refusing = true;
            stopped = true;
            engine.runOnLoop(this::drain);
        }
    }

    /** Like Reactor's own schedulers, it lets delayed tasks run and stops periodic ones. */
    @Override
    public Mono<Void> disposeGracefully() {
        return Mono.defer(() -> {
            if (!refusing) {
                refusing = true;
                engine.post(this::drain);
            }
            Registration endListener = engine.onEnd(_ -> drained.tryEmitEmpty());
            return drained.asMono().doFinally(_ -> endListener.close());
        });
    }

    private void drain() {
        draining = true;
        for (TimedTask task : List.copyOf(timed)) {
            if (!keeps(task)) {
                task.dispose();
            }
        }
        signalIfDrained();
    }

    private void signalIfDrained() {
        if (draining && timed.isEmpty()) {
            drained.tryEmitEmpty();
        }
    }

    /** Whether a task that was accepted should still run. */
    boolean keeps(Task task) {
        return !stopped && !(refusing && task.isPeriodic());
    }

    /** Queues the task, or runs it at once if that is allowed and the caller is on the loop. */
    void submit(Runnable task, boolean mayRunAtOnce) {
        if (refusing) {
            throw rejected(this);
        }
        if (mayRunAtOnce && engine.isCurrent() && !engine.closing().isAborted()) {
            task.run();
            return;
        }
        try {
            engine.loop().execute(task);
        } catch (RejectedExecutionException refused) {
            // A closing loop still serves the clean-up of its own bodies.
            boolean cleaningUp =
                    engine.isCurrent() && engine.closing().isAborted() && AsyncBody.currentOrNull() != null;
            if (!cleaningUp || !engine.post(task::run)) {
                throw refused;
            }
        }
    }

    static RejectedExecutionException rejected(Object disposed) {
        return Exceptions.failWithRejected(disposed + " is disposed and takes no more tasks");
    }

    /** On the loop. */
    void track(TimedTask task) {
        timed.add(task);
    }

    /** On the loop. */
    void forget(TimedTask task) {
        timed.remove(task);
        signalIfDrained();
    }

    @Override
    public String toString() {
        return "scheduler(" + engine.loop() + ")";
    }
}

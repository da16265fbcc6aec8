package dev.loomloop.reactor.schedule;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Handle;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Engine;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** A delayed or periodic task. Any thread may dispose of it; its fields belong to the loop. */
final class TimedTask extends Task {
    static final long ONCE = -1;

    /** Some 146 years, so that differences between due times cannot overflow. */
    private static final long MAX_NANOS = Long.MAX_VALUE / 2;

    private static final long NANOS_PER_MILLI = 1_000_000;

    private final Engine engine;
    private final long delayNanos;
    private final long periodNanos;

    /** Periods count from here, not from when a run happened, so that lateness does not add up. */
    private long dueNanos;

    /** The task before Reactor's hooks wrapped it, until the listener for the loop's end takes it over. */
    private @Nullable Runnable original;

    private @Nullable Handle timer;

    /** Not null while this is tracked. */
    private @Nullable Registration endListener;

    TimedTask(LoopWorker worker, Runnable code, long delayNanos, long periodNanos) {
        super(worker, code);
        this.engine = worker.scheduler.engine;
        this.original = code;
        this.delayNanos = Math.min(delayNanos, MAX_NANOS);
        this.periodNanos = Math.min(periodNanos, MAX_NANOS);
        this.dueNanos = isPeriodic() ? engine.nanoTime() + this.delayNanos : 0;
    }

    @Override
    boolean isPeriodic() {
        return periodNanos != ONCE;
    }

    /** Starts the wait. It takes the whole delay, so that tasks with equal delays keep their order. */
    @Override
    public void run() {
        Runnable unwrapped = requireNonNull(original);
        original = null;
        worker.track(this);
        endListener = engine.onEnd(cause -> onLoopEnd(unwrapped, cause));
        if (delayNanos == 0) {
            fire();
        } else {
            fireIn(delayNanos);
        }
    }

    private void fireIn(long nanos) {
        if (isDisposed()) {
            release();
        } else if (nanos <= 0) {
            timer = engine.immediate(this::fire);
        } else {
            timer = engine.timer(this::fire, Math.ceilDiv(nanos, NANOS_PER_MILLI), false);
        }
    }

    private void fire() {
        if (!isPeriodic()) {
            super.run();
            return;
        }
        Runnable code = code();
        try {
            if (code != null) {
                code.run();
            }
        } finally {
            dueNanos += periodNanos;
            fireIn(dueNanos - engine.nanoTime());
        }
    }

    @Override
    public void dispose() {
        if (claim()) {
            engine.runOnLoop(this::release);
        }
    }

    private void release() {
        Registration listener = endListener;
        if (listener != null) {
            endListener = null;
            listener.close();
            if (timer != null) {
                timer.cancel();
            }
            worker.forget(this);
        }
    }

    private void onLoopEnd(Runnable task, Throwable cause) {
        if (worker.strands(this) && claim()) {
            StrandedTimers.onNeverDue(
                    task, new RejectedExecutionException(engine.loop() + " ended before the task was due", cause));
        }
    }
}

package dev.loomloop.reactor.schedule;

import dev.loomloop.reactor.flow.Fields;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.scheduler.Schedulers;

/** A task that runs once, when the loop takes it from its queue. Any thread may dispose of it. */
sealed class Task implements Runnable, Disposable permits TimedTask {
    private static final VarHandle CODE = Fields.handle(MethodHandles.lookup(), "code", Runnable.class);

    final LoopWorker worker;

    /** Null once it has run or been disposed of. The loop's queue publishes it, so it needs no fence when made. */
    @SuppressWarnings("UnusedVariable") // Read through the VarHandle.
    private @Nullable Runnable code;

    Task(LoopWorker worker, Runnable code) {
        this.worker = worker;
        this.code = Schedulers.onSchedule(code);
    }

    boolean isPeriodic() {
        return false;
    }

    /** Null if it must not run any more. */
    final @Nullable Runnable code() {
        return worker.keeps(this) ? (Runnable) CODE.getAcquire(this) : null;
    }

    /** Disposes of it, and returns true to only one caller. */
    final boolean claim() {
        return (Runnable) CODE.getAndSet(this, (Runnable) null) != null;
    }

    @Override
    public void run() {
        Runnable once = code();
        try {
            if (once != null) {
                once.run();
            }
        } finally {
            dispose();
        }
    }

    @Override
    public void dispose() {
        CODE.setRelease(this, (Runnable) null);
    }

    @Override
    public final boolean isDisposed() {
        return code() == null;
    }
}

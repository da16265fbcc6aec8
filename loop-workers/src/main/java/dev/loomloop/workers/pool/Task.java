package dev.loomloop.workers.pool;

import dev.loomloop.api.AbortException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** One task of a pool. Whoever takes it out of the {@link Dispatcher} delivers its outcome, so that happens once. */
abstract class Task {
    final Dispatcher dispatcher;
    final TaskOptions options;

    /** Set before it is offered. */
    @SuppressWarnings("NullAway.Init")
    Callable<@Nullable Object> work;

    // Guarded by the dispatcher's monitor.
    long number;
    long queuedNanos;

    /** Its worker crashed before beginning it. It gets one more, not an endless row. */
    boolean handedOn;

    @Nullable
    TaskQueue queue;

    @Nullable
    Task previous;

    @Nullable
    Task next;

    @Nullable
    PoolWorker worker;

    Task(Dispatcher dispatcher, TaskOptions options) {
        this.dispatcher = dispatcher;
        this.options = options;
    }

    /** From any thread, with no lock held. Returns false if nobody is there to hear of it. */
    abstract boolean deliver(@Nullable Throwable error, @Nullable Object value);

    final void abort(Throwable reason) {
        dispatcher.stop(this, new AbortException(reason));
    }
}

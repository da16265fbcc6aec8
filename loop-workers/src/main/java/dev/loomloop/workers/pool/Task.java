package dev.loomloop.workers.pool;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.spi.Chain;
import dev.loomloop.workers.port.Endpoint;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** One task of a pool. Whoever takes it out of the {@link Dispatcher} delivers its outcome, so that happens once. */
abstract class Task {
    final Dispatcher dispatcher;
    final TaskOptions options;

    @SuppressWarnings("NullAway.Init")
    private Callable<@Nullable Object> work;

    /** The ports in its input, until a worker takes them or it fails. */
    private volatile List<Endpoint> ports = List.of();

    // Guarded by the dispatcher's monitor.
    long number;
    long queuedNanos;

    /** Its worker crashed before beginning it. It gets one more, not an endless row. */
    boolean handedOn;

    /** Null unless it is queued. */
    Chain.@Nullable Link<Task> place;

    @Nullable
    PoolWorker worker;

    /** Null until it asks anything of its own pool. */
    SelfWaits.@Nullable Needs needs;

    /** Null unless another task of the pool gave it, and it has no outcome yet. */
    SelfWaits.@Nullable Need need;

    Task(Dispatcher dispatcher, TaskOptions options) {
        this.dispatcher = dispatcher;
        this.options = options;
    }

    /**
     * From any thread, with no lock held. Returns false if nobody is there to hear of it.
     *
     * @param carried the ports in the value, which get the receiver's loop, if any, as their home
     */
    abstract boolean deliver(@Nullable Throwable error, @Nullable Object value, List<Endpoint> carried);

    /** Under the monitor, as it leaves the dispatcher. */
    final void leave() {
        worker = null;
        if (need != null) {
            need.end();
            need = null;
        }
    }

    /** Before it is offered. */
    final void load(Callable<@Nullable Object> work, List<Endpoint> ports) {
        this.work = work;
        this.ports = ports;
    }

    /** For its worker, which becomes the home of its ports. */
    final Callable<@Nullable Object> begin() {
        if (!ports.isEmpty()) {
            ports.forEach(Endpoint::settleHere);
            ports = List.of();
        }
        return work;
    }

    /** Ends a task that has lost its place or its worker. If it never began, nobody else can close its ports. */
    final boolean fail(Throwable error) {
        ports.forEach(Endpoint::close);
        return deliver(error, null, List.of());
    }

    /** Whether anything is attached to its outcome, as far as that can be told. Safe from any thread. */
    abstract boolean isWatched();

    final void abort(Throwable reason) {
        dispatcher.stop(this, new AbortException(reason));
    }
}

package dev.loomloop.workers;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.workers.thread.WorkerThread;

/** A worker, as its own code sees it: see {@link Worker#current}. Safe from any thread. */
public final class WorkerContext {
    private final WorkerThread thread;

    WorkerContext(WorkerThread thread) {
        this.thread = thread;
    }

    /** See {@link TypedWorker#id}. */
    public int id() {
        return thread.id();
    }

    /** See {@link TypedWorker#name}. */
    public String name() {
        return thread.name();
    }

    /**
     * The worker's clone of what {@link Worker.Builder#data} was given.
     *
     * @throws IllegalStateException if there is none of that type
     */
    public <T> T data(Class<T> type) {
        Object data = thread.data();
        if (!type.isInstance(data)) {
            throw new IllegalStateException(name() + " has no data of type " + type.getName() + ". It was given "
                    + (data == null ? "none" : "a " + data.getClass().getName()) + ".");
        }
        return type.cast(data);
    }

    /** Aborts the moment that the worker is terminated, even while its loop is busy. */
    public AbortSignal signal() {
        return thread.signal();
    }

    /** Sets the code that it exits with when it runs out of work. */
    public void setExitCode(int code) {
        thread.setExitCode(code);
    }

    /**
     * Terminates the worker with the given code.
     *
     * @throws AbortException always, to unwind the caller
     */
    public void exit(int code) {
        thread.terminate(code);
        throw new AbortException(name() + " is exiting");
    }
}

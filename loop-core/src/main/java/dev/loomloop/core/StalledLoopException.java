package dev.loomloop.core;

/** The loop has nothing left to do, but {@code main} is still waiting. The message shows where each body waits. */
public final class StalledLoopException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    /** For the given description of the waiting bodies. */
    public StalledLoopException(String waitingBodies) {
        super("main can never finish: the loop has nothing left to do, and a pending promise does not keep it alive."
                + " If another thread will settle the promise, call ref() on its Deferred, or make it with"
                + " Promise.fromCallback.\n" + waitingBodies);
    }
}

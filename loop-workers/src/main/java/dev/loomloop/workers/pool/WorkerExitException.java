package dev.loomloop.workers.pool;

import org.jspecify.annotations.Nullable;

/** A pool's worker ended before its task did. The cause, if there is one, is what crashed it or failed its set-up. */
public final class WorkerExitException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int exitCode;

    WorkerExitException(String worker, int exitCode, @Nullable Throwable cause) {
        super(
                worker + " exited with code " + exitCode + " before the task had ended"
                        + (cause == null ? "" : ": " + cause),
                cause);
        this.exitCode = exitCode;
    }

    /** The worker's exit code. */
    public int exitCode() {
        return exitCode;
    }
}

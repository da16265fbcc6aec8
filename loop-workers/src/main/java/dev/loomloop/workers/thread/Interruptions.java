package dev.loomloop.workers.thread;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.spi.Failures;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedByInterruptException;
import org.jspecify.annotations.Nullable;

/** Tells what code throws because it was stopped from what it throws because it failed. */
public final class Interruptions {
    private Interruptions() {}

    /** For code that has been told to stop: what is left of its error without the aborts and interrupts, if anything. */
    public static @Nullable Throwable besides(Throwable error) {
        if (!isInterruption(error) && !isInterruption(error.getCause())) {
            return error;
        }
        Throwable rest = null;
        for (Throwable suppressed : error.getSuppressed()) {
            if (!isInterruption(suppressed) || suppressed.getSuppressed().length > 0) {
                rest = Failures.combine(rest, suppressed);
            }
        }
        return rest;
    }

    private static boolean isInterruption(@Nullable Throwable error) {
        return error instanceof AbortException
                || error instanceof InterruptedException
                || error instanceof ClosedByInterruptException
                || (error != null && error.getClass() == InterruptedIOException.class);
    }
}

package dev.loomloop.workers.thread;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.spi.Failures;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Tells what code throws because it was stopped from what it throws because it failed. */
public final class Interruptions {
    /** Causes can form a circle. */
    private static final int MAX_DEPTH = 8;

    private Interruptions() {}

    /** For code that has been told to stop: what is left of its error without the aborts and interrupts, if anything. */
    public static @Nullable Throwable besides(Throwable error) {
        return isOnlyStopped(error, MAX_DEPTH) ? null : failuresIn(error);
    }

    /** Whether it is an interruption, or wraps one, and hides no other failure. */
    private static boolean isOnlyStopped(@Nullable Throwable error, int depth) {
        if (error == null || depth == 0) {
            return false;
        }
        return Failures.isPlainAbort(error)
                || (Arrays.stream(error.getSuppressed()).allMatch(other -> isOnlyStopped(other, depth - 1))
                        && (isInterruption(error) || isOnlyStopped(error.getCause(), depth - 1)));
    }

    /** An interruption only carries the failures of the clean-up. Anything else is kept whole. */
    private static Throwable failuresIn(Throwable error) {
        Throwable rest = null;
        if (isInterruption(error)) {
            for (Throwable suppressed : error.getSuppressed()) {
                if (!isOnlyStopped(suppressed, MAX_DEPTH)) {
                    rest = Failures.combine(rest, suppressed);
                }
            }
        }
        return rest == null ? error : rest;
    }

    private static boolean isInterruption(Throwable error) {
        return error instanceof AbortException
                || error instanceof InterruptedException
                || error instanceof ClosedByInterruptException
                || error.getClass() == InterruptedIOException.class;
    }
}

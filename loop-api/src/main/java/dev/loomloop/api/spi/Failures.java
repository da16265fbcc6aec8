package dev.loomloop.api.spi;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AggregateException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Passes exceptions on as they are. */
public final class Failures {
    /** Causes can form a circle. */
    private static final int MAX_DEPTH = 8;

    private Failures() {}

    /** Throws the error, checked or not. Write {@code throw rethrow(error)}, so that javac sees the exit. */
    public static RuntimeException rethrow(Throwable error) {
        throw Failures.<RuntimeException>as(error);
    }

    @SuppressWarnings("unchecked")
    private static <X extends Throwable> RuntimeException as(Throwable error) throws X {
        throw (X) error;
    }

    /** Whether the error is an abort, or wraps one, and hides no other failure. */
    public static boolean isPlainAbort(Throwable error) {
        return echoedAbort(error) != null;
    }

    /** The abort that the error only passes on, or null if it says anything more. */
    public static @Nullable AbortException echoedAbort(Throwable error) {
        return echoedAbort(error, MAX_DEPTH);
    }

    private static @Nullable AbortException echoedAbort(Throwable error, int depth) {
        if (depth == 0) {
            return null;
        }
        AbortException among = null;
        for (Throwable suppressed : error.getSuppressed()) {
            among = echoedAbort(suppressed, depth - 1);
            if (among == null) {
                return null;
            }
        }
        if (error instanceof AbortException abort) {
            return abort;
        }
        if (error instanceof AggregateException) {
            return among;
        }
        Throwable cause = error.getCause();
        return cause == null ? null : echoedAbort(cause, depth - 1);
    }

    /** What an error adds to an abort that is already known: the failures of the clean-up, or else the error itself. */
    public static List<Throwable> beyondAbort(Throwable error) {
        return (error instanceof AbortException ? Arrays.stream(error.getSuppressed()) : Stream.of(error))
                .filter(failure -> !isPlainAbort(failure))
                .toList();
    }

    /** The first error with the later one suppressed on it, or the later one if there is no first. */
    public static Throwable combine(@Nullable Throwable first, Throwable later) {
        if (first == null) {
            return later;
        }
        if (!first.equals(later)) {
            first.addSuppressed(later);
        }
        return first;
    }
}

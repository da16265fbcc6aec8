package dev.loomloop.api.spi;

import dev.loomloop.api.AbortException;
import org.jspecify.annotations.Nullable;

/** Passes exceptions on as they are. */
public final class Failures {
    private Failures() {}

    /** Throws the error, checked or not. Write {@code throw rethrow(error)}, so that javac sees the exit. */
    public static RuntimeException rethrow(Throwable error) {
        throw Failures.<RuntimeException>as(error);
    }

    @SuppressWarnings("unchecked")
    private static <X extends Throwable> RuntimeException as(Throwable error) throws X {
        throw (X) error;
    }

    /** Whether the error is an abort that hides no other failure. */
    public static boolean isPlainAbort(Throwable error) {
        return error instanceof AbortException && error.getSuppressed().length == 0;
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

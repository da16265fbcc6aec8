package dev.loomloop.core.engine;

import dev.loomloop.api.Callback;
import dev.loomloop.api.spi.Failures;
import java.util.Arrays;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The main body of a loop that ends by itself, and the outcome of the whole run. The loop reports to it; the outcome
 * may also be taken by a thread that gives the loop up, so it is guarded by this object's monitor.
 */
final class Program<T extends @Nullable Object> {
    /** Later errors are suppressed on the first up to this number, and then logged. */
    private static final int MAX_LATER_ERRORS = 100;

    final Callable<T> main;
    private final Callback<T> result;

    private boolean mainEnded;
    private @Nullable T value;
    private @Nullable Throwable failure;
    private int laterErrors;
    private boolean delivered;

    Program(Callable<T> main, Callback<T> result) {
        this.main = main;
        this.result = result;
    }

    synchronized void onMainEnd(@Nullable T returned) {
        mainEnded = true;
        value = returned;
    }

    synchronized boolean mainEnded() {
        return mainEnded;
    }

    synchronized boolean hasFailed() {
        return failure != null;
    }

    /** Returns false if the outcome cannot take the error, which the caller must then log. */
    synchronized boolean addFailure(Throwable error) {
        if (failure != null && Arrays.asList(failure.getSuppressed()).contains(error)) {
            return true;
        }
        if (delivered || laterErrors++ > MAX_LATER_ERRORS) {
            return false;
        }
        failure = Failures.combine(failure, error);
        return true;
    }

    /** Reports the outcome, once. The given error stands in if main has neither ended nor failed. */
    void deliver(Throwable ifUnfinished) {
        Throwable error;
        T returned;
        synchronized (this) {
            if (delivered) {
                return;
            }
            delivered = true;
            error = failure == null && !mainEnded ? ifUnfinished : failure;
            returned = value;
        }
        result.done(error, returned);
    }
}

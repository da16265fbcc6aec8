package dev.loomloop.workers.parallel;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.AggregateException;
import dev.loomloop.api.Async;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Promise;
import dev.loomloop.api.spi.Engine;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Forks blocking tasks from the current loop into one {@code StructuredTaskScope}, each on a virtual thread with the
 * caller's {@code AsyncLocal} values and MDC. Nothing is cloned.
 *
 * <p>The promise settles in poll, and only when every task has ended. Once the outcome is known, the deadline has
 * passed ({@link DeadlineException}) or the signal has aborted ({@link AbortException}), the other tasks are
 * interrupted. A deadline counts real time.
 *
 * <p>That scope is a preview API. Without {@code --enable-preview} on the JVM's command line, every method throws an
 * {@link UnsupportedOperationException} that says so. Callers compile without the flag.
 */
public final class Parallel {
    private Parallel() {}

    /** All the results, in the order of the tasks, or the first failure with any others suppressed on it. */
    public static <T extends @Nullable Object> Promise<List<T>> all(Collection<? extends Callable<? extends T>> tasks) {
        return Parallel.<T, List<T>>start(tasks, null, AbortSignal.never(), false, Subtasks::all);
    }

    /** {@link #all(Collection)} with a deadline. */
    public static <T extends @Nullable Object> Promise<List<T>> all(
            Collection<? extends Callable<? extends T>> tasks, Duration deadline) {
        return Parallel.<T, List<T>>start(
                tasks, requireNonNull(deadline, "deadline"), AbortSignal.never(), false, Subtasks::all);
    }

    /** {@link #all(Collection)} with a signal. */
    public static <T extends @Nullable Object> Promise<List<T>> all(
            Collection<? extends Callable<? extends T>> tasks, AbortSignal signal) {
        return Parallel.<T, List<T>>start(tasks, null, signal, false, Subtasks::all);
    }

    /** {@link #all(Collection)} with a deadline and a signal. */
    public static <T extends @Nullable Object> Promise<List<T>> all(
            Collection<? extends Callable<? extends T>> tasks, Duration deadline, AbortSignal signal) {
        return Parallel.<T, List<T>>start(tasks, requireNonNull(deadline, "deadline"), signal, false, Subtasks::all);
    }

    /** The first result, or an {@link AggregateException} if every task fails. */
    public static <T extends @Nullable Object> Promise<T> firstSuccess(
            Collection<? extends Callable<? extends T>> tasks) {
        return Parallel.<T, T>start(tasks, null, AbortSignal.never(), true, Subtasks::firstSuccess);
    }

    /** {@link #firstSuccess(Collection)} with a deadline. */
    public static <T extends @Nullable Object> Promise<T> firstSuccess(
            Collection<? extends Callable<? extends T>> tasks, Duration deadline) {
        return Parallel.<T, T>start(
                tasks, requireNonNull(deadline, "deadline"), AbortSignal.never(), true, Subtasks::firstSuccess);
    }

    /** {@link #firstSuccess(Collection)} with a signal. */
    public static <T extends @Nullable Object> Promise<T> firstSuccess(
            Collection<? extends Callable<? extends T>> tasks, AbortSignal signal) {
        return Parallel.<T, T>start(tasks, null, signal, true, Subtasks::firstSuccess);
    }

    /** {@link #firstSuccess(Collection)} with a deadline and a signal. */
    public static <T extends @Nullable Object> Promise<T> firstSuccess(
            Collection<? extends Callable<? extends T>> tasks, Duration deadline, AbortSignal signal) {
        return Parallel.<T, T>start(tasks, requireNonNull(deadline, "deadline"), signal, true, Subtasks::firstSuccess);
    }

    private static <T extends @Nullable Object, R extends @Nullable Object> Promise<R> start(
            Collection<? extends Callable<? extends T>> tasks,
            @Nullable Duration deadline,
            AbortSignal signal,
            boolean endsOnSuccess,
            Function<Subtasks<T>, R> outcome) {
        checkPreview();
        Subtasks<T> subtasks = new Subtasks<>(Engine.current(), tasks, endsOnSuccess, deadline);
        return Async.<R>offload(
                () -> {
                    subtasks.run();
                    return outcome.apply(subtasks);
                },
                signal);
    }

    private static void checkPreview() {
        try {
            PreviewScope.load();
        } catch (UnsupportedClassVersionError refused) {
            throw new UnsupportedOperationException(
                    "Parallel uses StructuredTaskScope, a preview API of JDK 25. Start a JDK 25 with --enable-preview,"
                            + " or fork blocking(...) calls in Async.scope, which needs no flag.",
                    refused);
        }
    }
}

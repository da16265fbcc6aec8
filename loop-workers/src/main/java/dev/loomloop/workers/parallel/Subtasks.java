package dev.loomloop.workers.parallel;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AggregateException;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Results;
import dev.loomloop.workers.thread.Interruptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one scope and their outcomes. They are kept here because the JDK's scope drops whatever a task throws
 * after the scope is cancelled. The tasks write under the monitor, and the scope's owner reads once they have ended.
 */
final class Subtasks<T extends @Nullable Object> {
    private final List<Callable<Boolean>> tasks = new ArrayList<>();
    private final boolean endsOnSuccess;
    private final @Nullable Duration deadline;
    private final long startNanos = System.nanoTime();

    // By task.
    private final List<@Nullable T> values;
    private final List<@Nullable Throwable> errors;

    /** The first task whose outcome ends the scope. */
    private int decisive = -1;

    Subtasks(
            Engine engine,
            Collection<? extends Callable<? extends T>> work,
            boolean endsOnSuccess,
            @Nullable Duration deadline) {
        this.endsOnSuccess = endsOnSuccess;
        this.deadline = deadline;
        for (Callable<? extends T> task : work) {
            int index = tasks.size();
            Callable<? extends T> carried = engine.carry(requireNonNull(task, "One of the tasks is null"));
            tasks.add(() -> call(index, carried));
        }
        values = new ArrayList<>(Collections.<@Nullable T>nCopies(tasks.size(), null));
        errors = new ArrayList<>(Collections.<@Nullable Throwable>nCopies(tasks.size(), null));
    }

    private boolean call(int index, Callable<? extends T> task) {
        try {
            return ended(index, Results.check(task.call()), null);
        } catch (Throwable error) {
            return ended(index, null, error);
        }
    }

    private synchronized boolean ended(int index, @Nullable T value, @Nullable Throwable error) {
        values.set(index, value);
        errors.set(index, error);
        boolean decides = (error == null) == endsOnSuccess;
        if (decides && decisive < 0) {
            decisive = index;
        }
        return decides;
    }

    /** Returns once no task is running. */
    void run() throws InterruptedException {
        Duration left = deadline == null ? null : deadline.minusNanos(System.nanoTime() - startNanos);
        try {
            if (!PreviewScope.run(tasks, left)) {
                throw Failures.rethrow(withFailures(new DeadlineException(requireNonNull(deadline))));
            }
        } catch (InterruptedException interrupted) {
            // The caller makes an abort of the interrupt, and keeps anything else.
            if (withFailures(interrupted).getSuppressed().length == 0) {
                throw interrupted;
            }
            throw Failures.rethrow(withFailures(new AbortException("Tasks failed before the scope had ended")));
        }
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Null only if T admits it.
    List<T> all() {
        if (decisive >= 0) {
            throw Failures.rethrow(withFailures(requireNonNull(errors.get(decisive))));
        }
        return Collections.unmodifiableList(values);
    }

    @SuppressWarnings("NullAway") // Null only if T admits it, and with no success every task has an error.
    T firstSuccess() {
        if (decisive < 0) {
            throw new AggregateException(errors);
        }
        return values.get(decisive);
    }

    private Throwable withFailures(Throwable outcome) {
        for (Throwable error : errors) {
            Throwable failure = error == null || error.equals(outcome) ? null : Interruptions.besides(error);
            if (failure != null) {
                Failures.combine(outcome, failure);
            }
        }
        return outcome;
    }
}

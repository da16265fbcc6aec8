package dev.loomloop.api;

import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A scope whose forks race, and which the first value cancels. Owned by the loop. */
final class FirstSuccess<T extends @Nullable Object> {
    private final SortedMap<Integer, Throwable> errors = new TreeMap<>();
    private Settled.@Nullable Fulfilled<T> winner;

    T run(List<? extends Callable<? extends T>> alternatives) {
        try {
            ForkingScope.run("firstSuccess", null, scope -> {
                for (int i = 0; i < alternatives.size() && winner == null; i++) {
                    int index = i;
                    scope.fork(() -> attempt(scope, index, alternatives.get(index)));
                }
                return null;
            });
        } catch (AbortException aborted) {
            if (winner == null) {
                // They explain a timeout. On any other abort they would pass for failures of the clean-up.
                if (aborted.reason() instanceof DeadlineException) {
                    errors.values().forEach(aborted::addSuppressed);
                }
                throw aborted;
            }
            warnIfReal(aborted);
        }
        if (winner == null) {
            throw new AggregateException(new ArrayList<>(errors.values()));
        }
        return winner.value();
    }

    private void attempt(TaskScope scope, int index, Callable<? extends T> alternative) {
        try {
            T value = Results.check(alternative.call());
            if (winner == null) {
                winner = new Settled.Fulfilled<>(value);
                scope.cancel();
            }
        } catch (Throwable error) {
            if (winner != null) {
                warnIfReal(error);
            } else if (Async.currentSignal().isAborted()) {
                throw Failures.rethrow(error);
            } else {
                errors.put(index, error);
            }
        }
    }

    /** Throwing it would lose the winner's value. */
    private static void warnIfReal(Throwable error) {
        if (!Failures.isPlainAbort(error)) {
            Engine.current().warn("An alternative of firstSuccess failed while it was being aborted", error);
        }
    }
}

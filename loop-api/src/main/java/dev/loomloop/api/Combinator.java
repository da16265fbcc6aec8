package dev.loomloop.api;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.Engine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A promise over several others. Once decided, it withdraws from those still pending. Owned by its loop. */
abstract sealed class Combinator<T extends @Nullable Object, R extends @Nullable Object> extends Promise<R>
        implements Action {
    private final class Input implements Reactions.Withdrawable {
        final Promise<? extends T> promise;
        final boolean settledBefore;
        boolean withdrawn;

        Input(Promise<? extends T> promise) {
            this.promise = promise;
            settledBefore = !promise.pending();
        }

        @Override
        public void run() {
            if (pending()) {
                remaining--;
                onInput(promise);
                advance();
            }
        }

        @Override
        public boolean isWithdrawn() {
            return withdrawn;
        }
    }

    private List<Input> inputs;
    private int remaining;

    Combinator(Collection<? extends Promise<? extends T>> promises) {
        super(Engine.current());
        inputs = new ArrayList<>(requireNonNull(promises, "promises").size());
        for (Promise<? extends T> promise : promises) {
            requireNonNull(promise, "One of the promises is null").checkBelongsTo(engine);
            inputs.add(new Input(promise));
        }
        remaining = inputs.size();
    }

    /** May settle this promise. */
    abstract void onInput(Promise<? extends T> settled);

    /** Every input has settled, and none has decided the outcome. */
    abstract void onAll();

    void onDecided() {}

    @Override
    String kind() {
        return "a combination of promises";
    }

    final Promise<R> start() {
        boolean anySettled = false;
        for (Input input : inputs) {
            if (input.settledBefore) {
                input.promise.markHandled();
                anySettled = true;
            } else {
                input.promise.handle(input);
            }
        }
        if (anySettled) {
            engine.microtask(this);
        }
        advance();
        return this;
    }

    /** Takes the inputs that had already settled. Their microtasks would be adjacent, so one stands for all. */
    @Override
    public final void run() {
        for (Input input : inputs) {
            if (input.settledBefore) {
                input.run();
            }
        }
    }

    final void advance() {
        if (remaining == 0 && pending()) {
            onAll();
        }
        if (pending()) {
            return;
        }
        if (remaining > 0) {
            for (Input input : inputs) {
                input.withdrawn = true;
                input.promise.withdraw(!abandoned());
            }
        }
        inputs = List.of();
        onDecided();
    }

    final <V extends @Nullable Object> List<V> collect(Function<Promise<? extends T>, V> outcome) {
        List<V> outcomes = new ArrayList<>(inputs.size());
        for (Input input : inputs) {
            outcomes.add(outcome.apply(input.promise));
        }
        return outcomes;
    }

    @Override
    final void onAbandonedChange(Queue<Settlement<?>> sources) {
        for (Input input : inputs) {
            sources.add(input.promise);
        }
    }

    @Override
    final int sourceCount() {
        return inputs.size();
    }

    static final class All<T extends @Nullable Object, R> extends Combinator<T, R> {
        private final Function<List<T>, R> shape;

        All(Collection<? extends Promise<? extends T>> promises, Function<List<T>, R> shape) {
            super(promises);
            this.shape = shape;
        }

        @Override
        void onInput(Promise<? extends T> settled) {
            if (settled.rejected()) {
                copy(settled);
            }
        }

        @Override
        void onAll() {
            fulfil(shape.apply(this.<T>collect(Promise::value)));
        }
    }

    static final class AllSettled<T extends @Nullable Object> extends Combinator<T, List<Settled<T>>> {
        AllSettled(Collection<? extends Promise<? extends T>> promises) {
            super(promises);
        }

        @Override
        void onInput(Promise<? extends T> settled) {}

        @Override
        void onAll() {
            fulfil(this.<Settled<T>>collect(input -> input.rejected()
                    ? new Settled.Rejected<T>(input.reason())
                    : new Settled.Fulfilled<T>(input.value())));
        }
    }

    static final class Any<T extends @Nullable Object> extends Combinator<T, T> {
        Any(Collection<? extends Promise<? extends T>> promises) {
            super(promises);
        }

        @Override
        void onInput(Promise<? extends T> settled) {
            if (!settled.rejected()) {
                copy(settled);
            }
        }

        @Override
        void onAll() {
            fail(new AggregateException(collect(Promise::reason)));
            List<Boolean> inScope = collect(Promise::rejectedInScope);
            if (!inScope.isEmpty() && !inScope.contains(false)) {
                leaveToScope();
            }
        }
    }

    static final class Race<T extends @Nullable Object> extends Combinator<T, T> {
        private @Nullable Handle deadline;

        Race(Collection<? extends Promise<? extends T>> promises) {
            super(promises);
        }

        /** Lets a timer take part in the race. */
        Promise<T> startWithin(Duration limit) {
            deadline = Async.setTimeout(
                    () -> {
                        fail(new DeadlineException(limit));
                        advance();
                    },
                    limit);
            return start();
        }

        @Override
        void onInput(Promise<? extends T> settled) {
            copy(settled);
        }

        @Override
        void onAll() {}

        @Override
        void onDecided() {
            if (deadline != null) {
                deadline.cancel();
                deadline = null;
            }
        }
    }
}

package dev.loomloop.api;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.Context;
import dev.loomloop.api.spi.Results;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A value that follows one piece of work, like Node's {@code AsyncLocalStorage}. Ticks, timers, promise callbacks,
 * bodies, offloaded work and work given to a loop see the values that held where they were registered. An event
 * listener sees those of the emitter. Safe from any thread, on a loop or not.
 */
public final class AsyncLocal<T> {
    /** A local with no value anywhere. */
    public AsyncLocal() {}

    /** The current value, or null outside {@link #run}. */
    @SuppressWarnings("unchecked")
    public @Nullable T get() {
        Context context = Context.current();
        return context == null ? null : (T) context.get(this);
    }

    /** Runs the block at once with the given value, which null hides. The block may await if the caller may. */
    public <R extends @Nullable Object, X extends Exception> R run(@Nullable T value, Body<R, X> block) throws X {
        return Context.call(Context.with(Context.current(), this, value), requireNonNull(block, "block"));
    }

    /** {@link #run(Object, Body)} for a block with no result. */
    public <X extends Exception> void run(@Nullable T value, Block<X> block) throws X {
        run(value, requireNonNull(block, "block").asBody());
    }

    /** An action that runs the given one with the values that hold now, for callbacks kept in a queue of your own. */
    public static Action bind(Action action) {
        Context context = Context.current();
        Callable<@Nullable Void> call = Results.returningNull(action);
        return () -> Context.<@Nullable Void, Exception>call(context, call::call);
    }
}

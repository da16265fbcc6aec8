package dev.loomloop.workers.pool;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Action;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Request;
import dev.loomloop.workers.port.Endpoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A task whose outcome goes to a promise. Owned by the promise's loop, to which the outcome is posted. */
final class PromisedTask<R extends @Nullable Object> extends Task implements Action {
    /** What the loop's metrics call it. */
    static final String KIND = "WorkerPool task";

    private final Engine engine = Engine.current();
    private final Deferred<R> result = Promise.withResolvers();

    private @Nullable Request request;
    private @Nullable Registration endListener;
    private @Nullable Registration abortListener;

    // Published by the post.
    private @Nullable Throwable error;
    private @Nullable Object value;

    PromisedTask(Dispatcher dispatcher, TaskOptions options) {
        super(dispatcher, options);
    }

    /** Call it once the task has been accepted, in the same callback. */
    Promise<R> watched() {
        request = engine.request(KIND);
        endListener = engine.onEnd(this::abort);
        AbortSignal signal = options.signal();
        if (signal != null) {
            abortListener = signal.onAbort(this::abort);
        }
        return result.promise();
    }

    @Override
    boolean isWatched() {
        return true;
    }

    @Override
    boolean deliver(@Nullable Throwable error, @Nullable Object value, List<Endpoint> carried) {
        carried.forEach(port -> port.settle(engine));
        this.error = error;
        this.value = value;
        return engine.post(this);
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // The value is the task's result.
    public void run() {
        requireNonNull(request).cancel();
        requireNonNull(endListener).close();
        if (abortListener != null) {
            abortListener.close();
        }
        result.asCallback().done(error, (R) value);
    }
}

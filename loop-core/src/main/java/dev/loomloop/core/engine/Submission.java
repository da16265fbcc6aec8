package dev.loomloop.core.engine;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Action;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.LoopFuture;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A body submitted from outside, and its future. The loop runs it; any thread may cancel it. */
final class Submission<T extends @Nullable Object> extends LoopFuture<T> implements Action {
    private final LoopEngine engine;

    // Owned by the loop once it has been posted.
    private @Nullable Callable<T> code;
    private @Nullable AsyncBody body;

    Submission(LoopEngine engine, Callable<T> code) {
        super(engine);
        this.engine = engine;
        this.code = code;
    }

    @Override
    public void run() {
        Callable<T> once = requireNonNull(code);
        code = null;
        if (isCancelled()) {
            done(new AbortException("The future was cancelled"), null);
            return;
        }
        try {
            body = engine.fibers.newEntryBody(once, this);
            body.start();
        } catch (Throwable error) {
            done(error, null);
        }
    }

    @Override
    public void done(@Nullable Throwable error, @Nullable T value) {
        body = null;
        super.done(error, value);
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        boolean cancelled = super.cancel(mayInterruptIfRunning);
        if (cancelled) {
            engine.runOnLoop(() -> {
                if (body != null) {
                    body.abort(new AbortException("The future was cancelled"));
                }
            });
        }
        return cancelled;
    }
}

package dev.loomloop.api;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.AbortRegion;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Chain;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Results;
import dev.loomloop.api.spi.Wait;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * One run of a scope. Owned by the loop.
 *
 * <p>The block runs in an abort region of the calling body. Whatever aborts that region, a failure or an abort from
 * further out, reaches the forks through the region's signal. The wait for the forks is shielded.
 */
final class ForkingScope implements TaskScope {
    private final Engine engine;
    private final AbortRegion region;
    private final AbortSignal signal;

    /** Gets the failures of forks, which then do not fail the scope. */
    private final @Nullable ErrorHandler supervisor;

    /** Oldest first, which is the order they unwind in. */
    private final Chain<AsyncBody> running = new Chain<>();

    /** Why the forks are aborted, or null if they are not. */
    private @Nullable Throwable abortReason;

    private boolean cancelled;
    private @Nullable ScopeFailure failure;
    private @Nullable Join join;
    private boolean ended;

    private ForkingScope(AsyncBody owner, AbortRegion region, @Nullable ErrorHandler supervisor) {
        this.engine = owner.engine();
        this.region = region;
        this.signal = owner.signal();
        this.supervisor = supervisor;
        this.abortReason = signal.reason();
    }

    static <T extends @Nullable Object, X extends Exception> T run(
            String operation, @Nullable ErrorHandler supervisor, ScopeBody<T, X> block) {
        requireNonNull(block, "block");
        AsyncBody owner = AsyncBody.current(operation);
        try (AbortRegion region = owner.enter(false)) {
            return new ForkingScope(owner, region, supervisor).run(owner, block);
        } catch (AbortException aborted) {
            if (Failures.isPlainAbort(aborted)) {
                // If the abort is the owner's, it counts toward the pause that keeps a retry loop from spinning.
                owner.checkAbort();
            }
            throw aborted;
        }
    }

    @SuppressWarnings("NullAway") // Null only if T admits it.
    private <T extends @Nullable Object> T run(AsyncBody owner, ScopeBody<T, ?> block) {
        T value = null;
        try (var _ = signal.onAbort(this::abortForks)) {
            try {
                value = Results.check(block.call(this));
            } catch (Throwable error) {
                fail(error);
            }
            awaitForks(owner);
        } finally {
            ended = true;
        }
        if (failure != null) {
            throw Failures.rethrow(failure.first());
        }
        return value;
    }

    private void awaitForks(AsyncBody owner) {
        // A callback may fork again between the end of the last fork and this body's resume.
        while (!running.isEmpty()) {
            try (var _ = owner.enter(true)) {
                // A shield does not throw, but this turns a pending interrupt into an abort of the forks.
                owner.checkAbort();
                join = new Join(owner);
                join.await();
            } catch (RuntimeException | Error cannotWait) {
                fail(cannotWait);
                return;
            }
        }
    }

    @Override
    public <T extends @Nullable Object> Promise<T> fork(Callable<T> body) {
        requireNonNull(body, "body");
        engine.checkCurrent("This scope");
        if (ended) {
            throw new IllegalStateException("This scope has ended, so nothing would wait for the fork. Fork before the"
                    + " block and its other forks have finished, or use async for work that outlives the scope.");
        }
        return new Fork<>(body, supervisor).start();
    }

    @Override
    public void cancel() {
        engine.checkCurrent("This scope");
        if (abortReason == null && !ended) {
            cancelled = true;
            abortForks(new AbortException("The scope was cancelled"));
        }
    }

    private void abortForks(Throwable reason) {
        if (abortReason == null) {
            abortReason = reason;
            running.snapshot().forEach(fork -> fork.abort(reason));
        }
    }

    private void fail(Throwable error) {
        if (failure != null) {
            failure.add(error);
            return;
        }
        failure = new ScopeFailure(engine, error);
        region.abort(error);
    }

    private void onForkFailed(Throwable error, @Nullable ErrorHandler handler) {
        if (abortReason == null) {
            if (handler == null) {
                fail(error);
            } else {
                report(error, handler);
            }
        } else if (!cancelled) {
            if (failure == null) {
                // The abort from outside came first, and a timeout further out must still recognise it.
                fail(new AbortException(abortReason));
            }
            fail(error);
        } else {
            Failures.beyondAbort(error).forEach(this::fail);
        }
    }

    /** The handler is a fork of its own, so that it may wait. Its failure does fail the scope. */
    private void report(Throwable error, ErrorHandler handler) {
        Action handling = () -> {
            try {
                handler.accept(error);
            } catch (Throwable thrown) {
                throw Failures.rethrow(thrown);
            }
        };
        try {
            new Fork<>(Results.returningNull(handling), null).start();
        } catch (RuntimeException | Error cannotStart) {
            fail(error);
            fail(cannotStart);
        }
    }

    private void remove(Fork<?> fork) {
        fork.link.remove();
        if (join != null && running.isEmpty()) {
            join.grant();
        }
    }

    final class Fork<T extends @Nullable Object> implements Callback<T> {
        final BodyPromise<T> promise = new BodyPromise<>(engine);
        private final AsyncBody body;
        private final Chain.Link<AsyncBody> link;
        private final @Nullable ErrorHandler handler;

        Fork(Callable<T> code, @Nullable ErrorHandler handler) {
            this.body = engine.newBody(code, this);
            this.link = running.add(body);
            this.handler = handler;
        }

        Promise<T> start() {
            if (abortReason != null) {
                body.abort(abortReason);
            }
            try {
                body.start();
            } catch (RuntimeException | Error neverRan) {
                remove(this);
                throw neverRan;
            }
            return promise;
        }

        /** The promise settles before the abort, so that whoever awaits this fork sees its own exception. */
        @Override
        public void done(@Nullable Throwable error, @Nullable T value) {
            try {
                promise.done(error, value);
                if (error != null) {
                    promise.leaveToScope();
                    onForkFailed(error, handler);
                }
            } finally {
                remove(this);
            }
        }
    }

    private static final class Join extends Wait {
        Join(AsyncBody owner) {
            super(owner);
        }

        @Override
        protected void withdraw() {}

        @Override
        public String toString() {
            return "the forks of a scope";
        }
    }
}

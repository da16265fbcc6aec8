package dev.loomloop.api;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.DirectStyle;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Request;
import dev.loomloop.api.spi.Results;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.nio.channels.ClosedByInterruptException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One piece of work on another thread. Its outcome arrives in poll, and never before the work has ended.
 *
 * <p>The loop starts and aborts it and an executor's thread runs it. The monitor makes sure that an interrupt reaches
 * that thread only while it is inside the work.
 */
final class Offload<T extends @Nullable Object> implements Runnable {
    /** Causes can form a circle. */
    private static final int MAX_CAUSES = 8;

    private final Promise<T> promise;
    private final Callable<T> work;
    private final Request request;

    // Owned by the loop. Either stops the work: the first if the loop ends without it.
    private @Nullable Registration endListener;
    private @Nullable Registration abortListener;

    // Guarded by this object's monitor.
    private boolean started;
    private @Nullable Thread runner;
    private @Nullable Throwable abortReason;

    private Offload(Engine engine, String kind, Callable<T> work) {
        this.promise = new Promise<>(engine);
        this.work = engine.carry(work);
        this.request = engine.request(kind);
    }

    static <T extends @Nullable Object> Promise<T> start(
            String kind, Callable<T> work, Executor executor, @Nullable AbortSignal signal) {
        Throwable reason = signal == null ? null : signal.reason();
        if (reason != null) {
            return Promise.reject(new AbortException(reason));
        }
        Offload<T> offload = new Offload<>(Engine.current(), kind, requireNonNull(work, "work"));
        offload.endListener = offload.promise.engine.onEnd(offload::abort);
        if (signal != null) {
            offload.abortListener = signal.onAbort(offload::abort);
        }
        try {
            executor.execute(offload);
        } catch (RuntimeException | Error refusal) {
            offload.finishUnlessStarted(refusal);
        }
        return offload.promise;
    }

    static <T extends @Nullable Object> T blocking(Callable<T> work) {
        return DirectStyle.await(
                "blocking", signal -> start("blocking", work, Engine.current().offloadExecutor(), signal));
    }

    @Override
    public void run() {
        synchronized (this) {
            if (started) {
                return;
            }
            started = true;
            runner = Thread.currentThread();
        }
        T value = null;
        Throwable error = null;
        try {
            value = work.call();
            Results.check(value);
        } catch (Throwable thrown) {
            error = thrown;
        }
        Throwable reason;
        synchronized (this) {
            runner = null;
            reason = abortReason;
        }
        if (reason == null) {
            finish(error, value);
            return;
        }
        boolean stillInterrupted = Thread.interrupted();
        if (stillInterrupted && error == null && value != null) {
            // A value got without noticing the interrupt, such as an item taken from a queue, must not be lost.
            finish(null, value);
            return;
        }
        AbortException aborted = new AbortException(reason);
        if (error != null && !comesFromInterrupt(error, stillInterrupted)) {
            aborted.addSuppressed(error);
        }
        finish(aborted, null);
    }

    /** A socket answers an interrupt with a bare {@code SocketException}, and leaves the flag set. */
    private static boolean comesFromInterrupt(Throwable error, boolean stillInterrupted) {
        return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .anyMatch(cause -> cause instanceof InterruptedException
                        || cause instanceof InterruptedIOException
                        || cause instanceof ClosedByInterruptException
                        || (stillInterrupted && cause instanceof SocketException));
    }

    private synchronized void abort(Throwable reason) {
        abortReason = reason;
        if (runner != null) {
            runner.interrupt();
        } else {
            finishUnlessStarted(new AbortException(reason));
        }
    }

    private synchronized void finishUnlessStarted(Throwable error) {
        if (!started) {
            started = true;
            finish(error, null);
        }
    }

    private void finish(@Nullable Throwable error, @Nullable T value) {
        boolean accepted = request.complete(() -> {
            requireNonNull(endListener).close();
            if (abortListener != null) {
                abortListener.close();
            }
            promise.complete(error, value);
        });
        if (!accepted && error != null && !Failures.isPlainAbort(error)) {
            promise.engine.warn("Offloaded work failed after its loop had ended", error);
        }
    }
}

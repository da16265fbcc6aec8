package dev.loomloop.reactor.schedule;

import static dev.loomloop.reactor.schedule.OperatorTasks.isOf;

import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.reactor.flow.WeakEndListener;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.Scannable;

/**
 * Keeps the {@code publishOn} or {@code subscribeOn} that owns a worker from waiting for a loop that will not serve it.
 * Each gives itself as the worker's first task, and schedules one task at a time; that orders the plain fields.
 */
final class HopGuard {
    private final Engine engine;

    private boolean used;

    /** The {@code subscribeOn}, until one of its requests is rejected. */
    private @Nullable Scannable requester;

    /** Written before {@link #closed} is read, and read after that is set, so no listener is left. */
    private volatile @Nullable Registration endListener;

    private volatile boolean closed;

    HopGuard(Engine engine) {
        this.engine = engine;
    }

    /** Before a task is queued. Returns true if {@link #onFirstAccepted} is to follow. */
    boolean isFirst(Runnable task) {
        if (used) {
            return false;
        }
        used = true;
        requester = task instanceof Scannable operator && isOfSubscribeOn(task) ? operator : null;
        return true;
    }

    /**
     * With a silent source {@code publishOn} has no task when the loop ends. A request makes it schedule one, and it
     * passes the rejection on by its own rules.
     */
    void onFirstAccepted(Runnable task) {
        if (isOf("FluxPublishOn$", task) && task instanceof Subscription subscription) {
            Registration listener = new WeakEndListener<>(engine, subscription, idle -> idle.request(1));
            endListener = listener;
            if (closed) {
                listener.close();
            }
        }
    }

    /**
     * Returns true for a request of {@code subscribeOn}, which would hide the rejection or throw it at the requester. Its
     * source runs on the loop, so the error comes there or after the end.
     */
    boolean absorbsRejection(Runnable task, Throwable error) {
        if (!isOfSubscribeOn(task) || task instanceof Scannable) {
            return false;
        }
        Scannable operator = requester;
        requester = null;
        Runnable fail = () -> {
            if (!closed) {
                OperatorTasks.fail(operator, error);
            }
        };
        if (operator != null && !closed && !engine.post(fail::run)) {
            var _ = engine.onEnd(_ -> fail.run());
        }
        return true;
    }

    private static boolean isOfSubscribeOn(Runnable task) {
        return isOf("FluxSubscribeOn$", task) || isOf("MonoSubscribeOn$", task);
    }

    /** The operator has ended. Safe from any thread. */
    void close() {
        closed = true;
        Registration listener = endListener;
        if (listener != null) {
            listener.close();
        }
    }
}

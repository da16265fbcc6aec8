package dev.loomloop.api.spi;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Action;
import dev.loomloop.api.Callback;
import dev.loomloop.api.Handle;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Phase;
import dev.loomloop.api.Phases;
import dev.loomloop.api.Registration;
import dev.loomloop.api.TimerHandle;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a loop offers the modules built on it. Methods are for the loop's own callbacks and bodies, and do not check
 * that, unless they say they are safe from any thread.
 */
public abstract class Engine {
    private static final List<Engine> LIVE = new CopyOnWriteArrayList<>();

    /**
     * The only live loop, which is found faster than through the thread. Written under {@link #LIVE}'s monitor, and
     * read with no ordering: it is only a hint. With several, each would be reading what another keeps writing.
     */
    private static @Nullable Engine sole;

    /** For the implementation. */
    protected Engine() {}

    /**
     * The caller's loop.
     *
     * @throws IllegalStateException off any loop
     */
    public static Engine current() {
        Engine only = sole;
        if (only != null && only.isCurrent()) {
            return only;
        }
        Fiber fiber = Fiber.current();
        if (fiber == null) {
            throw new IllegalStateException(
                    "There is no event loop on thread " + Thread.currentThread()
                            + ". Run this code inside EventLoop.run(() -> ...), or give it to a loop with loop.submit(() -> ...).");
        }
        return fiber.engine();
    }

    /** The caller's loop, or null. Safe from any thread. */
    public static @Nullable Engine currentOrNull() {
        Fiber fiber = Fiber.current();
        return fiber == null ? null : fiber.engine();
    }

    /** Finds a fiber whose thread's handler has been replaced. */
    static @Nullable Fiber search() {
        for (Engine engine : LIVE) {
            if (engine.isCurrent()) {
                return engine.runningFiber();
            }
        }
        return null;
    }

    /** The implementation says when the loop starts and ends. */
    protected final void setLive(boolean live) {
        synchronized (LIVE) {
            if (live) {
                LIVE.add(this);
            } else {
                LIVE.remove(this);
            }
            sole = LIVE.size() == 1 ? LIVE.getFirst() : null;
        }
    }

    /** The fiber that has the loop. Safe from any thread, though it may be out of date there. */
    protected abstract Fiber runningFiber();

    /** The thread of {@link #runningFiber}. */
    public final Thread runningThread() {
        return runningFiber().thread();
    }

    /** Whether the loop is asleep until work comes. Safe from any thread, though it may be out of date there. */
    public abstract boolean isResting();

    /** The public face of this engine. Safe from any thread. */
    public abstract Loop loop();

    /** Whether the caller is a callback or body of this loop. Safe from any thread. */
    @SuppressWarnings("ReferenceEquality")
    public final boolean isCurrent() {
        return runningThread() == Thread.currentThread();
    }

    /**
     * Guards state that this loop owns. Safe from any thread.
     *
     * @param what the subject of the error's first sentence, such as "This timer"
     */
    public final void checkCurrent(String what) {
        if (!isCurrent()) {
            throw new IllegalStateException(what + " belongs to " + loop() + " and cannot be used from thread "
                    + Thread.currentThread() + ". Get there with loop.execute(() -> ...) or loop.submit(() -> ...).");
        }
    }

    /** The phase that the caller runs in. */
    public abstract Phase phase();

    /** Throws {@link IllegalStateException} if the loop has the browser's model, which lacks that operation. */
    public abstract void checkNodeModel(String operation);

    /** A promise is being rejected. The debug option adds what led there to the trace, and a crashed run keeps it. */
    public abstract void noteFailure(Throwable error);

    /** The loop's clock, real or virtual, from an arbitrary origin. Safe from any thread. */
    public abstract long nanoTime();

    /** Milliseconds since the epoch, or since the start of a virtual clock. Safe from any thread. */
    public abstract long epochMillis();

    /**
     * Ties a callback to the caller's context, for the loop to run as a tick, a microtask or a posted task. It is not
     * for calling directly. Returns the same action when there is nothing to tie.
     */
    public abstract Action bind(Action callback);

    /** Ties work for another thread or body to the caller's {@link Context} and MDC. Safe from any thread. */
    public abstract <T extends @Nullable Object> Callable<T> carry(Callable<T> work);

    /** Queues a tick, with no context unless {@linkplain #bind bound}. */
    public abstract void nextTick(Action action);

    /** Queues a microtask, with no context unless {@linkplain #bind bound}. */
    public abstract void microtask(Action action);

    /**
     * For a microtask, as its last act: if it has no context and no other is queued, ends it and lets the caller run one more
     * in its place, which saves a chain the trips through the queue.
     */
    public abstract boolean beginNextMicrotask();

    /** Queues a check for an unhandled rejection, which runs in the caller's context once both queues are empty. */
    public abstract void afterDrain(Action check);

    /** Sets an immediate, in the caller's context. */
    public abstract Handle immediate(Action action);

    /** Sets a timeout or an interval, in the caller's context. */
    public abstract TimerHandle timer(Action action, long millis, boolean repeat);

    /** Adds one of the handles that {@link Phases} describes, in the caller's context. */
    public abstract Handle watch(Phase phase, Action action);

    /**
     * A body that has not started, with the caller's context and MDC. Its outcome is reported once, on its own thread,
     * as its last act; that callback must not wait.
     */
    public abstract <T extends @Nullable Object> AsyncBody newBody(Callable<T> code, Callback<T> outcome);

    /**
     * Keeps the loop alive until cancelled. It holds back neither a virtual clock nor {@code close}.
     *
     * @param description what a dump calls it
     */
    public abstract Handle hold(String description);

    /**
     * Records an operation in flight on another thread.
     *
     * @param description what a dump calls it
     */
    public abstract Request request(String description);

    /** Where {@code offload} runs. */
    public abstract Executor offloadExecutor();

    /** Where {@code compute} runs. */
    public abstract Executor computeExecutor();

    /**
     * Runs the action as a callback in poll, with no context, in order with the thread's earlier posts. Safe from any
     * thread. Unlike {@link Loop#execute} it has no limit and works while the loop is closing, so it is for finishing
     * work that was already accepted.
     *
     * @return false if the loop has ended, and then the action never runs
     */
    public abstract boolean post(Action action);

    /**
     * For whoever is about to {@linkplain #post post} new work. Safe from any thread.
     *
     * @throws java.util.concurrent.RejectedExecutionException if as many tasks are waiting as the loop allows
     */
    public abstract void checkRoom();

    /** Runs the action at once if the caller is on this loop, and else {@linkplain #post posts} it. */
    public final boolean runOnLoop(Action action) {
        if (!isCurrent()) {
            return post(action);
        }
        try {
            action.run();
        } catch (Exception error) {
            throw Failures.rethrow(error);
        }
        return true;
    }

    /** Aborts, on the loop, when it starts to end for any reason, just after its bodies. Safe from any thread. */
    public abstract AbortSignal closing();

    /** Whether the loop's end has made the running body pointless, so that its promise runs no more callbacks. */
    public abstract boolean isUnwinding();

    /**
     * Calls the listener once when the loop has ended, or has been given up as stuck; at once if it already has. It is
     * given the error for whoever still waits. It runs on any thread, so it must not touch the loop's state or throw.
     * Safe from any thread, as is closing the registration.
     */
    public abstract Registration onEnd(Consumer<Throwable> listener);

    /** Treats the error as thrown by a callback. */
    public abstract void uncaught(Throwable error);

    /** Reports a rejection that nobody handled. */
    public abstract void unhandledRejection(Throwable reason);

    /** Reports, at the end of the drain, that a rejection reported earlier has been handled after all. */
    public abstract void rejectionHandled(Throwable reason);

    /** Logs a warning. Safe from any thread. */
    public abstract void warn(String message, @Nullable Throwable error);
}

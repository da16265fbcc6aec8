package dev.loomloop.api;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.Engine;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Tells operations to stop. It belongs to no loop, and is safe from any thread.
 *
 * <p>A listener runs on the loop that added it: within {@code abort} if that is called on the same loop, else in poll.
 * One added off any loop runs on the aborting thread.
 */
public final class AbortSignal {
    /** Numbers all aborts, so that a derived signal can tell afterwards which of its sources came first. */
    private static final AtomicLong ORDER = new AtomicLong();

    private record Abort(Throwable reason, long order) {}

    /**
     * What a derived signal stands for; never derived signals themselves. They know of it only while it has listeners,
     * so a dropped one leaves nothing behind.
     */
    private final List<AbortSignal> sources;

    /** Written once under this object's monitor, and read anywhere. */
    private volatile @Nullable Abort abort;

    // Guarded by this object's monitor. A derived signal takes its own before a source's, never the reverse.
    private final Set<Listener> listeners = new LinkedHashSet<>();
    private final Set<AbortSignal> derived = new LinkedHashSet<>();

    private @Nullable SignalTimeout timeout;

    AbortSignal() {
        this(List.of());
    }

    private AbortSignal(List<AbortSignal> sources) {
        this.sources = sources;
    }

    /** A signal that nothing can abort. */
    public static AbortSignal never() {
        return new AbortSignal();
    }

    /** A signal that is already aborted. */
    public static AbortSignal aborted(Throwable reason) {
        AbortSignal signal = new AbortSignal();
        signal.abort(requireNonNull(reason, "reason"));
        return signal;
    }

    /**
     * A signal that a timer of the current loop aborts with a {@link DeadlineException}. The timer does not keep the
     * loop alive, and is cancelled some time after the signal has become unreachable.
     *
     * @throws IllegalArgumentException if the limit is negative
     */
    public static AbortSignal timeout(Duration limit) {
        if (requireNonNull(limit, "limit").isNegative()) {
            throw new IllegalArgumentException("The limit must not be negative: " + limit);
        }
        AbortSignal signal = new AbortSignal();
        signal.timeout = SignalTimeout.start(signal, limit);
        return signal;
    }

    /** A signal that aborts with the first of the given ones, and with the same reason. */
    public static AbortSignal any(AbortSignal... signals) {
        return any(Arrays.asList(signals));
    }

    /** A signal that aborts with the first of the given ones, and with the same reason. */
    public static AbortSignal any(Collection<AbortSignal> signals) {
        Set<AbortSignal> roots = new LinkedHashSet<>();
        for (AbortSignal signal : signals) {
            Throwable reason =
                    requireNonNull(signal, "One of the signals is null").reason();
            if (reason != null) {
                return aborted(reason);
            }
            roots.addAll(signal.sources.isEmpty() ? List.of(signal) : signal.sources);
        }
        return new AbortSignal(List.copyOf(roots));
    }

    /** Whether it has aborted. */
    public boolean isAborted() {
        return reason() != null;
    }

    /** Why it aborted, or null if it has not. */
    public @Nullable Throwable reason() {
        Abort first = abort;
        if (first == null && !sources.isEmpty()) {
            first = adoptFirstAbort();
        }
        return first == null ? null : first.reason();
    }

    /** Throws an {@link AbortException}, with the reason as its cause, if it has aborted. */
    public void throwIfAborted() {
        Throwable reason = reason();
        if (reason != null) {
            throw new AbortException(reason);
        }
    }

    /**
     * Gives the listener the reason, once. If the signal has already aborted it runs as a microtask, or at once off any
     * loop, so no abort is missed. What it throws stops no other listener, and is an uncaught error.
     */
    public Registration onAbort(ErrorHandler listener) {
        Listener added = new Listener(requireNonNull(listener, "listener"), Engine.currentOrNull());
        if (!add(added)) {
            added.notifyLate();
        }
        return added;
    }

    private synchronized boolean add(Listener listener) {
        if (listeners.isEmpty()) {
            sources.forEach(source -> source.attach(this));
        }
        if (isAborted()) {
            detachIfUnheard();
            return false;
        }
        listeners.add(listener);
        noteAudience();
        return true;
    }

    private synchronized void remove(Listener listener) {
        if (listeners.remove(listener)) {
            detachIfUnheard();
        }
    }

    private void noteAudience() {
        if (timeout != null) {
            timeout.keep(listeners.isEmpty() && derived.isEmpty() ? null : this);
        }
    }

    private void detachIfUnheard() {
        noteAudience();
        if (listeners.isEmpty()) {
            sources.forEach(source -> source.detach(this));
        }
    }

    private synchronized void attach(AbortSignal signal) {
        derived.add(signal);
        noteAudience();
    }

    private synchronized void detach(AbortSignal signal) {
        derived.remove(signal);
        noteAudience();
    }

    private @Nullable Abort adoptFirstAbort() {
        Abort first = null;
        for (AbortSignal source : sources) {
            Abort candidate = source.abort;
            if (candidate != null && (first == null || candidate.order() < first.order())) {
                first = candidate;
            }
        }
        if (first != null) {
            mark(first);
        }
        return abort;
    }

    private synchronized boolean mark(Abort candidate) {
        if (abort != null) {
            return false;
        }
        abort = candidate;
        return true;
    }

    void abort(Throwable reason) {
        if (mark(new Abort(reason, ORDER.getAndIncrement()))) {
            dispatch();
        }
    }

    private void dispatch() {
        List<Listener> toNotify;
        List<AbortSignal> toDispatch;
        synchronized (this) {
            toNotify = List.copyOf(listeners);
            toDispatch = List.copyOf(derived);
            listeners.clear();
            derived.clear();
            detachIfUnheard();
        }
        toNotify.forEach(Listener::notifyNow);
        toDispatch.forEach(AbortSignal::dispatch);
    }

    private final class Listener implements Registration {
        private final ErrorHandler handler;
        private final @Nullable Engine engine;

        /** Written by whoever closes it, and read just before the call. */
        private volatile boolean removed;

        Listener(ErrorHandler handler, @Nullable Engine engine) {
            this.handler = handler;
            this.engine = engine;
        }

        void notifyNow() {
            if (engine == null) {
                call();
            } else {
                engine.runOnLoop(this::call);
            }
        }

        void notifyLate() {
            if (engine == null) {
                call();
            } else {
                engine.microtask(engine.bind(this::call));
            }
        }

        private void call() {
            try {
                if (!removed) {
                    handler.accept(requireNonNull(reason()));
                }
            } catch (Throwable error) {
                if (engine == null) {
                    Thread thread = Thread.currentThread();
                    thread.getUncaughtExceptionHandler().uncaughtException(thread, error);
                } else {
                    engine.nextTick(() -> engine.uncaught(error));
                }
            }
        }

        @Override
        public void close() {
            removed = true;
            remove(this);
        }
    }
}

package dev.loomloop.api;

import dev.loomloop.api.spi.Engine;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The timer of an {@link AbortSignal#timeout}. It holds its signal only while something listens to it, so that the
 * timers of signals which were dropped do not pile up: each new one cancels those found so far.
 */
final class SignalTimeout extends WeakReference<AbortSignal> implements Action {
    private static final ReferenceQueue<AbortSignal> DROPPED = new ReferenceQueue<>();

    private final Engine engine = Engine.current();
    private final Duration limit;

    /** Owned by the loop. */
    private final Handle timer;

    /** Never read: it only keeps the signal reachable. Written under the signal's monitor. */
    @SuppressWarnings("UnusedVariable")
    private @Nullable AbortSignal heard;

    private SignalTimeout(AbortSignal signal, Duration limit) {
        super(signal, DROPPED);
        this.limit = limit;
        this.timer = engine.timer(this, Durations.ceilMillis(limit), false).unref();
    }

    static SignalTimeout start(AbortSignal signal, Duration limit) {
        while (DROPPED.poll() instanceof SignalTimeout dropped) {
            dropped.engine.runOnLoop(dropped.timer::cancel);
        }
        return new SignalTimeout(signal, limit);
    }

    void keep(@Nullable AbortSignal signal) {
        heard = signal;
    }

    @Override
    public void run() {
        AbortSignal signal = get();
        if (signal != null) {
            clear();
            signal.abort(new DeadlineException(limit));
        }
    }
}

package dev.loomloop.core.timer;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Action;
import dev.loomloop.api.Handle;
import dev.loomloop.api.Handler;
import dev.loomloop.api.TimerHandle;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.core.handle.CallbackRunner;
import java.util.Comparator;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Timers and animation frames as HTML defines them. Owned by the loop.
 *
 * <p>A timer that is due does not run here: it joins the loop's one task queue, behind what is already there.
 */
public final class BrowserTimers extends Timers {
    /** A timer set more deeply than this inside other timers waits the minimum at least. */
    private static final int MAX_FREE_NESTING = 5;

    private static final long NESTED_MINIMUM_MILLIS = 4;

    /** A century, which keeps deadlines in nanoseconds from overflowing. */
    private static final long MAX_DELAY_MILLIS = TimeUnit.DAYS.toMillis(36_525);

    private static final long NANOS_PER_MILLI = 1_000_000;

    /** One run of a timer. A timer that has been cancelled or refreshed no longer points at it. */
    private record Arming(long dueNanos, long order, int nesting, BrowserTimer timer) {}

    private final LoopClock clock;
    private final AnimationFrames frames;
    private final TreeSet<Arming> waiting =
            new TreeSet<>(Comparator.comparingLong(Arming::dueNanos).thenComparingLong(Arming::order));
    private long nextOrder;

    /** Of the timer whose callback is running, or 0. Microtasks do not inherit it. */
    private int nesting;

    public BrowserTimers(Engine engine, LoopClock clock, double framesPerSecond) {
        super(engine);
        this.clock = clock;
        this.frames = new AnimationFrames(this, engine, clock, framesPerSecond);
    }

    public Handle requestFrame(Handler<Double> callback) {
        return frames.request(callback);
    }

    @Override
    public TimerHandle add(Action action, long millis, boolean repeats) {
        return new BrowserTimer(action, Math.clamp(millis, 0, MAX_DELAY_MILLIS), repeats).restart();
    }

    private long wakeNanos() {
        return Math.min(waiting.isEmpty() ? NEVER : waiting.first().dueNanos(), frames.dueNanos());
    }

    @Override
    public long wakeMillis() {
        long nanos = wakeNanos();
        return nanos == NEVER ? NEVER : Math.ceilDiv(nanos, NANOS_PER_MILLI);
    }

    @Override
    public boolean isDue() {
        return wakeNanos() <= clock.nanoTime();
    }

    @Override
    public void run(CallbackRunner runner) {
        if (active() > 0 && !runner.halted()) {
            queueDue(clock.nanoTime());
            frames.runIfDue(runner);
        }
    }

    private void queueDue(long nowNanos) {
        while (!waiting.isEmpty() && waiting.first().dueNanos() <= nowNanos) {
            Arming due = waiting.removeFirst();
            engine().post(() -> due.timer().fire(due));
        }
    }

    private final class BrowserTimer extends TimerBase<BrowserTimers> {
        private final long delayMillis;
        private final boolean repeats;
        private @Nullable Arming arming;

        BrowserTimer(Action action, long delayMillis, boolean repeats) {
            super(BrowserTimers.this, action);
            this.delayMillis = delayMillis;
            this.repeats = repeats;
        }

        @Override
        void start() {
            arm(clock.nanoTime());
        }

        private void arm(long startNanos) {
            stop();
            long millis = nesting > MAX_FREE_NESTING ? Math.max(delayMillis, NESTED_MINIMUM_MILLIS) : delayMillis;
            int deeper = Math.min(nesting, MAX_FREE_NESTING) + 1;
            arming = new Arming(startNanos + millis * NANOS_PER_MILLI, nextOrder++, deeper, this);
            waiting.add(arming);
            if (millis == 0) {
                queueDue(startNanos);
            }
        }

        @Override
        void stop() {
            if (arming != null) {
                waiting.remove(arming);
                arming = null;
            }
        }

        @SuppressWarnings("ReferenceEquality")
        void fire(Arming due) throws Exception {
            if (arming != due) {
                return;
            }
            arming = null;
            long startNanos = clock.nanoTime();
            nesting = due.nesting();
            try {
                requireNonNull(bound).run();
            } finally {
                if (repeats && isActive()) {
                    arm(startNanos);
                } else if (arming == null) {
                    finish();
                }
                nesting = 0;
            }
        }
    }
}

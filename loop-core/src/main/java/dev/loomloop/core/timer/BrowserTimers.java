package dev.loomloop.core.timer;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Action;
import dev.loomloop.api.Handle;
import dev.loomloop.api.Handler;
import dev.loomloop.api.TimerHandle;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.core.handle.CallbackRunner;
import dev.loomloop.core.util.StackRoom;
import java.util.Comparator;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Timers and animation frames as HTML defines them, and as Chromium runs them where the two differ. Owned by the loop.
 *
 * <p>A timer that is due does not run here: it joins the loop's one task queue, behind what is already there. One
 * with no delay joins at once, and so overtakes those that fell due while the loop was busy.
 */
public final class BrowserTimers extends Timers {
    /** A timer set more deeply than this inside other timers waits the minimum at least. */
    private static final int MAX_FREE_NESTING = 5;

    private static final long NESTED_MINIMUM_MILLIS = 4;

    /** A century, which keeps deadlines in nanoseconds from overflowing. */
    private static final long MAX_DELAY_MILLIS = TimeUnit.DAYS.toMillis(36_525);

    private static final long NANOS_PER_MILLI = 1_000_000;

    /** For changing the tree, or posting a task. */
    private static final int QUEUE_FRAMES = 12;

    /** One run of a timer. A timer that has been cancelled or refreshed no longer points at it. */
    private record Arming(long dueNanos, long order, int nesting, BrowserTimer timer) {}

    private final LoopClock clock;
    private final AnimationFrames frames;
    private final TreeSet<Arming> waiting =
            new TreeSet<>(Comparator.comparingLong(Arming::dueNanos).thenComparingLong(Arming::order));
    private long nextOrder;

    /** Of the timer that is this turn's task, or 0. Its microtasks inherit it, so a loop of zero sleeps is clamped. */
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
    public long wakeMicros() {
        long nanos = wakeNanos();
        return nanos == NEVER ? NEVER : Math.ceilDiv(nanos, NANOS_PER_MILLI) * MICROS_PER_MILLI;
    }

    @Override
    public boolean isDue() {
        return wakeNanos() <= clock.nanoTime();
    }

    @Override
    public void run(CallbackRunner runner) {
        nesting = 0;
        if (active() == 0 || runner.halted()) {
            return;
        }
        if (!isClosing()) {
            queueDue(clock.nanoTime());
        } else if (hasDue(clock.nanoTime())) {
            Arming due = waiting.removeFirst();
            runner.invoke(() -> due.timer().fire(due));
            runner.drain();
            nesting = 0;
        }
        frames.runIfDue(runner);
    }

    /** A closing loop turns for as long as tasks are queued, so timers then stay out of the queue. */
    private boolean isClosing() {
        return engine().closing().isAborted();
    }

    private boolean hasDue(long nowNanos) {
        return !waiting.isEmpty() && waiting.first().dueNanos() <= nowNanos;
    }

    private void queueDue(long nowNanos) {
        while (hasDue(nowNanos)) {
            queue(waiting.removeFirst());
        }
    }

    private void queue(Arming due) {
        engine().post(() -> due.timer().onTask(due));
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
            if (millis == 0 && !isClosing()) {
                queue(arming);
            } else {
                waiting.add(arming);
            }
        }

        @Override
        void stop() {
            StackRoom.require(QUEUE_FRAMES);
            if (arming != null) {
                waiting.remove(arming);
                arming = null;
            }
        }

        @SuppressWarnings("ReferenceEquality")
        void onTask(Arming due) throws Exception {
            if (arming != due) {
                return;
            }
            if (isClosing()) {
                waiting.add(due);
            } else {
                fire(due);
            }
        }

        void fire(Arming due) throws Exception {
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
            }
        }
    }
}

package dev.loomloop.core.engine;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.core.inspect.Inspector;
import dev.loomloop.core.timer.Timers;
import dev.loomloop.core.timer.VirtualTime;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The gate between a stepped loop and the thread that steps it. The loop waits here before each turn. The plan and the
 * failure are guarded by this object's monitor; the loop's own state is read only by the loop.
 */
public final class Steps {
    /** Beyond this many turns at one instant the loop is taken to be busy for ever. */
    private static final int MAX_TURNS = 1_000_000;

    private final LoopEngine engine;
    private final VirtualTime time;

    /** Says, on the loop, whether the step needs another turn. Null between steps. */
    private @Nullable BooleanSupplier plan;

    private @Nullable Throwable failure;
    private boolean released;

    // Owned by the loop.
    private int turns;
    private boolean waitsForOperations;

    Steps(LoopEngine engine, VirtualTime time) {
        this.engine = engine;
        this.time = time;
    }

    public void turn() {
        step(() -> turns == 0);
    }

    public void advanceBy(Duration duration) {
        Duration target = time.elapsed().plus(duration);
        step(() -> isBusy() || advanceToward(target));
    }

    public synchronized void throwFailure() {
        Throwable error = failure;
        failure = null;
        if (error != null) {
            throw Failures.rethrow(error);
        }
    }

    private synchronized void step(BooleanSupplier next) {
        if (engine.isCurrent() || released) {
            throw new IllegalStateException(
                    released
                            ? engine.name() + " is closed"
                            : "A loop cannot step itself. Step it from the test's thread.");
        }
        plan = next;
        notifyAll();
        try {
            while (plan != null && !released) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AbortException(e);
        }
        throwFailure();
    }

    synchronized void fail(Throwable error) {
        failure = Failures.combine(failure, error);
    }

    /** Lets the loop run freely from now on, which it needs in order to close. */
    synchronized void release() {
        released = true;
        notifyAll();
    }

    /** On the loop, before each turn. */
    synchronized void awaitTurn() {
        waitsForOperations = false;
        while (!released && (plan == null || !plan.getAsBoolean())) {
            plan = null;
            turns = 0;
            notifyAll();
            rest();
        }
        turns++;
    }

    @SuppressWarnings("WaitNotInLoop") // The caller has the loop.
    private void rest() {
        Inspector inspector = engine.inspector;
        if (inspector != null) {
            inspector.beginWait();
        }
        engine.fibers.pulse().beginRest();
        try {
            wait();
        } catch (InterruptedException e) {
            // An interrupt of the loop's own thread means nothing between callbacks.
        }
        engine.fibers.pulse().endRest();
        if (inspector != null) {
            inspector.endWait();
        }
    }

    /** Whether poll may wait in this turn. */
    synchronized boolean allowsSleep() {
        return released || (waitsForOperations && engine.handles.requests.refed() > 0);
    }

    private boolean isBusy() {
        Handles handles = engine.handles;
        if (turns >= MAX_TURNS) {
            fail(new IllegalStateException(engine.name() + " is still busy after " + MAX_TURNS + " turns"));
            return false;
        }
        waitsForOperations = true;
        return turns == 0
                || !engine.inbox.isEmpty()
                || handles.immediates.active() > 0
                || handles.close.active() > 0
                || handles.requests.refed() > 0
                || handles.timers.isDue();
    }

    /** Returns whether it stopped at a timer. */
    private boolean advanceToward(Duration target) {
        long wakeMicros = engine.handles.timers.wakeMicros();
        boolean gaveUp = turns >= MAX_TURNS;
        boolean timerFirst =
                !gaveUp && wakeMicros != Timers.NEVER && wakeMicros <= TimeUnit.MICROSECONDS.convert(target);
        time.advanceTo(timerFirst ? Duration.of(wakeMicros, ChronoUnit.MICROS) : target);
        turns = 0;
        // A frame can fall due between two milliseconds.
        return timerFirst || (!gaveUp && engine.handles.timers.isDue());
    }
}

package dev.loomloop.core.watchdog;

import dev.loomloop.core.DeadlockException;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.fiber.Fibers;
import dev.loomloop.core.fiber.Pulse;
import dev.loomloop.core.log.Log;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** What the watchdog knows of one loop. Owned by the watchdog's thread. */
public final class Watch {
    /** A blocked loop is examined for a deadlock after this long at the latest, and again at each doubling. */
    static final long DEADLOCK_LOOK_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final EventLoop loop;
    private final Fibers fibers;
    private final Pulse pulse;
    private final long limitNanos;
    private final Consumer<Throwable> giveUp;

    private int callbacks;
    private long callbackSeenNanos = System.nanoTime();
    private boolean logged;

    private int beats;
    private long beatSeenNanos = callbackSeenNanos;
    private long nextLookNanos;
    private boolean wasBeating;

    public Watch(EventLoop loop, Fibers fibers, long limitNanos, Consumer<Throwable> giveUp) {
        this.loop = loop;
        this.fibers = fibers;
        this.pulse = fibers.pulse();
        this.limitNanos = limitNanos;
        this.giveUp = giveUp;
        this.nextLookNanos = shortestLimitNanos();
    }

    EventLoop loop() {
        return loop;
    }

    long shortestLimitNanos() {
        return Math.min(limitNanos, DEADLOCK_LOOK_NANOS);
    }

    boolean isResting() {
        return pulse.isResting();
    }

    void sample() {
        try {
            look();
        } catch (OutOfMemoryError error) {
            // Looking needs memory only once the loop has stalled, and on a full heap the JDK may never resume it.
            fibers.breakDown(error);
        }
    }

    private void look() {
        long now = System.nanoTime();
        boolean turning = pulse.isResting() || pulse.callbacks() != callbacks;
        if (turning) {
            callbacks = pulse.callbacks();
            callbackSeenNanos = now;
            logged = false;
        }
        boolean beating = !turning && pulse.beats() != beats;
        // Beats in one sample alone may be the last ones before a single long piece of code.
        boolean causeIsClear = !beating || wasBeating;
        wasBeating = beating;
        if (turning || beating) {
            beats = pulse.beats();
            beatSeenNanos = now;
            nextLookNanos = shortestLimitNanos();
        }
        if (now - beatSeenNanos >= nextLookNanos) {
            nextLookNanos *= 2;
            DeadlockException deadlock = Deadlocks.find(loop.toString(), fibers);
            if (deadlock != null && pulse.beats() == beats) {
                giveUp.accept(deadlock);
                return;
            }
        }
        if (!logged && causeIsClear && now - callbackSeenNanos >= limitNanos) {
            report(beating, Duration.ofNanos(now - callbackSeenNanos));
        }
    }

    private void report(boolean beating, Duration held) {
        Stall stall = Stall.of(fibers, beating);
        // If it has moved on meanwhile, the stack would blame the wrong code.
        if (pulse.callbacks() == callbacks) {
            logged = true;
            String message = loop + " has been held for " + held.toMillis() + " ms by " + stall.cause().advice;
            FlightRecording.stall(loop.toString(), stall, held);
            Log.warn(message, stall.asThrowable());
        }
    }
}

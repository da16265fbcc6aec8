package dev.loomloop.core.fiber;

import dev.loomloop.core.util.StackRoom;
import dev.loomloop.core.watchdog.Watchdog;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * The signs of life that the watchdog and the metrics sample. Written by the loop, and read from any thread; the
 * counters are plain, because a stale one only delays a report.
 *
 * <p>On the JDK's shared carriers it also lets other virtual threads in about once a millisecond. That takes a real
 * park, because {@code Thread.yield} picks the same thread again.
 */
public final class Pulse {
    private static final long BREATH_NANOS = 1_000_000;

    /** While beats are this close together, the clock is read ever less often, down to once per maximum mask. */
    private static final long QUICK_NANOS = 100_000;

    private static final int MAX_MASK = 255;

    /** For the JDK to schedule the end of a timed park. */
    private static final int PARK_FRAMES = 64;

    private final boolean sharesCarriers;
    private final long startNanos = System.nanoTime();

    /**
     * Twice the idle nanoseconds. While the loop rests, the uptime at which it began is taken off and the low bit is
     * set, so that one read gives a consistent answer.
     */
    private final AtomicLong idle = new AtomicLong();

    private int beats;
    private int callbacks;
    private int mask;
    private long lookedNanos;
    private long breathedNanos;

    Pulse(boolean sharesCarriers) {
        this.sharesCarriers = sharesCarriers;
        this.mask = sharesCarriers ? 0 : -1;
    }

    /** Counts every piece of code that has run: callbacks, ticks, microtasks and stretches of bodies. */
    public int beats() {
        return beats;
    }

    /** Counts only the callbacks of phases, so it stands still while ticks or microtasks starve the loop. */
    public int callbacks() {
        return callbacks;
    }

    public void beat() {
        if ((++beats & mask) == 0 && sharesCarriers) {
            breatheIfDue();
        }
    }

    public void countCallback() {
        callbacks++;
    }

    public long uptimeNanos() {
        return System.nanoTime() - startNanos;
    }

    public long idleNanos() {
        long state = idle.get();
        return (state >> 1) + ((state & 1) == 0 ? 0 : uptimeNanos());
    }

    public boolean isResting() {
        return (idle.get() & 1) != 0;
    }

    public void addIdle(long nanos) {
        idle.setOpaque(idle.getPlain() + 2 * nanos);
    }

    /** The loop is about to wait on purpose. */
    public void beginRest() {
        idle.set(idle.getPlain() - 2 * uptimeNanos() + 1);
    }

    public void endRest() {
        breathedNanos = uptimeNanos();
        callbacks++;
        idle.set(idle.getPlain() + 2 * breathedNanos - 1);
        Watchdog.onLoopAwake();
    }

    private void breatheIfDue() {
        long now = uptimeNanos();
        mask = now - lookedNanos < QUICK_NANOS ? Math.min(2 * mask + 1, MAX_MASK) : mask / 4;
        lookedNanos = now;
        if (now - breathedNanos >= BREATH_NANOS) {
            StackRoom.require(PARK_FRAMES);
            LockSupport.parkNanos(1);
            breathedNanos = uptimeNanos();
            lookedNanos = breathedNanos;
        }
    }
}

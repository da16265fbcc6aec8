package dev.loomloop.core.engine;

import dev.loomloop.core.fiber.Fibers;
import dev.loomloop.core.timer.LoopClock;
import dev.loomloop.core.timer.Timers;
import dev.loomloop.core.timer.VirtualTime;
import java.util.concurrent.TimeUnit;

/** The poll and pending phases: waits for work from other threads, and runs it. Owned by the loop. */
final class Poll {
    /** Tasks per phase, so that a flood cannot starve timers. */
    private static final int BUDGET = 1024;

    /** After every so many tasks a due timer ends the phase early, in case they are slow. */
    private static final int TIMER_LOOK_INTERVAL = 32;

    private static final long FOR_EVER = Long.MAX_VALUE;

    private final Inbox inbox;
    private final Dispatcher dispatcher;
    private final Handles handles;
    private final Lifecycle lifecycle;
    private final Fibers fibers;
    private final LoopClock clock;

    /** Tasks that were ready at the last poll and did not fit in it. They are at the head of the inbox. */
    private int overflow;

    Poll(Inbox inbox, Dispatcher dispatcher, Handles handles, Lifecycle lifecycle, Fibers fibers, LoopClock clock) {
        this.inbox = inbox;
        this.dispatcher = dispatcher;
        this.handles = handles;
        this.lifecycle = lifecycle;
        this.fibers = fibers;
        this.clock = clock;
    }

    /** Runs the tasks that are there when it stops waiting. Those that come meanwhile wait a turn. */
    void run() {
        int ready = inbox.ready();
        if (ready == 0 && maySleep()) {
            await();
            ready = inbox.ready();
        }
        overflow = ready == 0 ? 0 : ready - runTasks(ready);
    }

    void runOverflow() {
        if (overflow > 0) {
            runTasks(overflow);
            overflow = 0;
        }
    }

    private int runTasks(int ready) {
        int done = 0;
        while (done < Math.min(ready, BUDGET)) {
            dispatcher.invoke(inbox.take());
            dispatcher.drain();
            if (++done % TIMER_LOOK_INTERVAL == 0 && handles.timers.isDue()) {
                break;
            }
        }
        return done;
    }

    private boolean maySleep() {
        return (!handles.forbidSleep() || dispatcher.halted()) && handles.close.active() == 0 && lifecycle.isAlive();
    }

    /** Returns only when there is something to do: an early turn would run unref'd immediates and other handles. */
    private void await() {
        long nanos = nanosToWait();
        if (nanos <= 0 || inbox.spin(nanos)) {
            return;
        }
        while (inbox.isEmpty() && (nanos = nanosToWait()) > 0) {
            inbox.sleep(nanos);
            fibers.pulse().rested();
        }
    }

    private long nanosToWait() {
        long wakeMillis = dispatcher.halted() ? Timers.NEVER : handles.timers.wakeMillis();
        return Math.min(wakeMillis == Timers.NEVER ? FOR_EVER : nanosUntil(wakeMillis), lifecycle.graceLeftNanos());
    }

    private long nanosUntil(long millis) {
        if (!(clock instanceof VirtualTime time)) {
            return TimeUnit.MILLISECONDS.toNanos(millis) - clock.nanoTime();
        }
        // A started loop with only unref'd timers has no reason to go anywhere, and an interval would spin for ever.
        if (handles.requests.refed() == 0 && (handles.keepLoopAlive() || fibers.bodyCount() > 0)) {
            time.advanceTo(millis);
        }
        return millis <= time.floorMillis() ? 0 : FOR_EVER;
    }
}

package dev.loomloop.core.engine;

import dev.loomloop.core.fiber.Fibers;
import dev.loomloop.core.inspect.Inspector;
import dev.loomloop.core.timer.LoopClock;
import dev.loomloop.core.timer.Timers;
import dev.loomloop.core.timer.VirtualTime;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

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
    private final @Nullable Inspector inspector;
    private final @Nullable Steps steps;
    private final @Nullable ShuffledCompletions shuffle;
    private final boolean oneTaskPerTurn;

    /** Tasks that were ready at the last poll and did not fit in it. They are at the head of the inbox. */
    private int overflow;

    Poll(LoopEngine engine, Settings settings) {
        this.inbox = engine.inbox;
        this.dispatcher = engine.dispatcher;
        this.handles = engine.handles;
        this.lifecycle = engine.lifecycle();
        this.fibers = engine.fibers;
        this.inspector = engine.inspector;
        this.steps = engine.steps;
        this.shuffle = engine.shuffle;
        this.clock = settings.clock;
        this.oneTaskPerTurn = settings.isBrowser();
    }

    /** Runs the tasks that are there when it stops waiting. Those that come meanwhile wait a turn. */
    void run() {
        if (shuffle != null) {
            shuffle.release(inbox.isEmpty() && maySleep());
        }
        int ready = inbox.ready();
        if (ready == 0 && maySleep()) {
            awaitInspected();
            ready = inbox.ready();
        }
        if (ready > 0) {
            int wanted = oneTaskPerTurn ? 1 : ready;
            overflow = wanted - runTasks(wanted);
        }
    }

    boolean hasOverflow() {
        return overflow > 0;
    }

    void runOverflow() {
        runTasks(overflow);
        overflow = 0;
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
        return (!handles.forbidSleep() || dispatcher.halted())
                && handles.close.active() == 0
                && lifecycle.isAlive()
                && (steps == null || steps.allowsSleep());
    }

    private void awaitInspected() {
        if (inspector != null) {
            inspector.beginWait();
        }
        await();
        if (inspector != null) {
            inspector.endWait();
        }
    }

    /** Returns only when there is something to do: an early turn would run unref'd immediates and other handles. */
    private void await() {
        long nanos = nanosToWait();
        if (nanos <= 0 || inbox.spin(nanos)) {
            return;
        }
        while (inbox.isEmpty() && (nanos = nanosToWait()) > 0) {
            inbox.sleep(nanos);
        }
    }

    private long nanosToWait() {
        long wakeMicros = dispatcher.halted() ? Timers.NEVER : handles.timers.wakeMicros();
        return Math.min(wakeMicros == Timers.NEVER ? FOR_EVER : nanosUntil(wakeMicros), lifecycle.graceLeftNanos());
    }

    private long nanosUntil(long micros) {
        if (!(clock instanceof VirtualTime time)) {
            return TimeUnit.MICROSECONDS.toNanos(micros) - clock.nanoTime();
        }
        // A started loop with only unref'd timers has no reason to go anywhere, and an interval would spin for ever.
        if (handles.requests.refed() == 0 && (handles.keepLoopAlive() || fibers.bodyCount() > 0)) {
            time.advanceTo(Duration.of(micros, ChronoUnit.MICROS));
        }
        return micros <= time.micros() ? 0 : FOR_EVER;
    }
}

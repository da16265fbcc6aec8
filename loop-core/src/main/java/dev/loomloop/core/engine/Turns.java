package dev.loomloop.core.engine;

import dev.loomloop.api.Phase;
import dev.loomloop.core.handle.Watchers;
import dev.loomloop.core.inspect.Inspector;
import org.jspecify.annotations.Nullable;

/** libuv's loop: the phases, in order. Owned by the loop. */
final class Turns {
    private static final Phase[] PHASES = Phase.values();

    private final Dispatcher dispatcher;
    private final Handles handles;
    private final Poll poll;
    private final Lifecycle lifecycle;
    private final @Nullable Inspector inspector;
    private final @Nullable Steps steps;

    /** An ordinal, because storing a reference several times a turn would cost a write barrier each. */
    private int phase;

    Turns(LoopEngine engine, Poll poll) {
        this.dispatcher = engine.dispatcher;
        this.handles = engine.handles;
        this.lifecycle = engine.lifecycle();
        this.inspector = engine.inspector;
        this.steps = engine.steps;
        this.poll = poll;
    }

    /** Turns for as long as the loop is alive. As since libuv 1.45, timers also run once before the first turn. */
    void runWhileAlive() {
        if (!lifecycle.isAlive()) {
            return;
        }
        runTimers();
        do {
            if (steps != null) {
                steps.awaitTurn();
            }
            turn();
        } while (lifecycle.isAlive());
    }

    private void turn() {
        runPending();
        run(Phase.IDLE, handles.idle);
        run(Phase.PREPARE, handles.prepare);
        runPoll();
        runCheck();
        run(Phase.CLOSE, handles.close);
        runTimers();
    }

    private void runPending() {
        if (poll.hasOverflow()) {
            enter(Phase.PENDING);
            poll.runOverflow();
        }
    }

    private void runPoll() {
        enter(Phase.POLL);
        poll.run();
    }

    private void runCheck() {
        run(Phase.CHECK, handles.check);
        enter(Phase.CHECK);
        handles.immediates.run(dispatcher);
    }

    private void runTimers() {
        enter(Phase.TIMERS);
        handles.timers.run(dispatcher);
    }

    void run(Phase next, Watchers watchers) {
        if (watchers.active() > 0) {
            enter(next);
            watchers.run(dispatcher);
        }
    }

    @SuppressWarnings("EnumOrdinal")
    void enter(Phase next) {
        phase = next.ordinal();
        if (inspector != null) {
            inspector.enter(next);
        }
    }

    Phase phase() {
        return PHASES[phase];
    }
}

package dev.loomloop.core.engine;

import dev.loomloop.api.Phase;
import dev.loomloop.core.handle.Watchers;

/** libuv's loop: the phases, in order. Owned by the loop. */
final class Turns {
    private static final Phase[] PHASES = Phase.values();

    private final Dispatcher dispatcher;
    private final Handles handles;
    private final Poll poll;
    private final Lifecycle lifecycle;

    /** An ordinal, because storing a reference several times a turn would cost a write barrier each. */
    private int phase;

    Turns(Dispatcher dispatcher, Handles handles, Poll poll, Lifecycle lifecycle) {
        this.dispatcher = dispatcher;
        this.handles = handles;
        this.poll = poll;
        this.lifecycle = lifecycle;
    }

    /** Turns for as long as the loop is alive. As since libuv 1.45, timers also run once before the first turn. */
    void runWhileAlive() {
        if (!lifecycle.isAlive()) {
            return;
        }
        runTimers();
        do {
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
        enter(Phase.PENDING);
        poll.runOverflow();
    }

    private void runPoll() {
        enter(Phase.POLL);
        poll.run();
    }

    private void runCheck() {
        run(Phase.CHECK, handles.check);
        handles.immediates.run(dispatcher);
    }

    private void runTimers() {
        enter(Phase.TIMERS);
        handles.timers.run(dispatcher);
    }

    void run(Phase next, Watchers watchers) {
        enter(next);
        if (watchers.active() > 0) {
            watchers.run(dispatcher);
        }
    }

    @SuppressWarnings("EnumOrdinal")
    void enter(Phase next) {
        phase = next.ordinal();
    }

    Phase phase() {
        return PHASES[phase];
    }
}

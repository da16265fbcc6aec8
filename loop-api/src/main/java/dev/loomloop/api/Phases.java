package dev.loomloop.api;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.Engine;

/**
 * libuv's handles for the phases of the current loop, and Node's exit events. Every method throws
 * {@link IllegalStateException} off the loop. As in libuv, the newest handle of a phase runs first, and one added
 * during its phase waits a turn.
 */
public final class Phases {
    private Phases() {}

    /** The phase that the caller runs in. */
    public static Phase current() {
        return Engine.current().phase();
    }

    /** Runs the action on every turn until cancelled. The loop does not sleep meanwhile. */
    public static Handle idle(Action action) {
        return watch(Phase.IDLE, action);
    }

    /** Runs the action on every turn, just before poll, until cancelled. */
    public static Handle prepare(Action action) {
        return watch(Phase.PREPARE, action);
    }

    /** Runs the action on every turn, just after poll, until cancelled. */
    public static Handle check(Action action) {
        return watch(Phase.CHECK, action);
    }

    /** Runs the action once, in the next close phase. */
    public static Handle close(Action action) {
        return watch(Phase.CLOSE, action);
    }

    /**
     * Runs the action each time a {@code run} loop has nothing left to do, oldest hook first. A timer or an immediate
     * that it sets revives the loop. An uncaught error or {@code close} skips it.
     */
    public static Handle beforeExit(Action action) {
        return watch(Phase.BEFORE_EXIT, action);
    }

    /** Runs the action last of all, however the loop ends, oldest hook first. Of what it schedules only microtasks run. */
    public static Handle exit(Action action) {
        return watch(Phase.EXIT, action);
    }

    private static Handle watch(Phase phase, Action action) {
        Engine engine = Engine.current();
        if (phase != Phase.BEFORE_EXIT && phase != Phase.EXIT) {
            engine.checkNodeModel("A handle for a phase");
        }
        return engine.watch(phase, requireNonNull(action, "action"));
    }
}

package dev.loomloop.core.engine;

import dev.loomloop.api.Phase;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.core.handle.Holds;
import dev.loomloop.core.handle.Immediates;
import dev.loomloop.core.handle.Watchers;
import dev.loomloop.core.timer.BrowserTimers;
import dev.loomloop.core.timer.NodeTimers;
import dev.loomloop.core.timer.Timers;
import java.util.Collections;
import java.util.Map;

/** All of a loop's handles, by kind. Owned by the loop. */
final class Handles {
    final Timers timers;
    final Immediates immediates;
    final Watchers idle;
    final Watchers prepare;
    final Watchers check;
    final Watchers close;
    final Watchers beforeExit;
    final Watchers exit;
    final Holds holds;
    final Holds requests;

    Handles(Engine engine, Settings settings) {
        timers = settings.isBrowser()
                ? new BrowserTimers(engine, settings.clock, settings.framesPerSecond)
                : new NodeTimers(engine, settings.clock);
        immediates = new Immediates(engine);
        idle = new Watchers(engine, Phase.IDLE);
        prepare = new Watchers(engine, Phase.PREPARE);
        check = new Watchers(engine, Phase.CHECK);
        close = new Watchers(engine, Phase.CLOSE);
        beforeExit = new Watchers(engine, Phase.BEFORE_EXIT);
        exit = new Watchers(engine, Phase.EXIT);
        holds = new Holds(engine);
        requests = new Holds(engine);
    }

    Watchers watchers(Phase phase) {
        return switch (phase) {
            case IDLE -> idle;
            case PREPARE -> prepare;
            case CHECK -> check;
            case CLOSE -> close;
            case BEFORE_EXIT -> beforeExit;
            case EXIT -> exit;
            default -> throw new IllegalArgumentException("There are no handles for the phase " + phase);
        };
    }

    boolean keepLoopAlive() {
        return immediates.refed() > 0
                || (timers.refed() | holds.refed() | requests.refed()) > 0
                || (idle.refed() | prepare.refed() | check.refed() | close.refed()) > 0;
    }

    /** From another thread it is approximate. */
    Map<String, Integer> refedByKind() {
        Map<String, Integer> counts = holds.census(true);
        requests.census(true).forEach((kind, count) -> counts.merge(kind, count, Integer::sum));
        Map.of(
                        "timer",
                        timers,
                        "immediate",
                        immediates,
                        "idle",
                        idle,
                        "prepare",
                        prepare,
                        "check",
                        check,
                        "close",
                        close)
                .forEach((kind, group) -> counts.merge(kind, group.refed(), Integer::sum));
        counts.values().removeIf(count -> count == 0);
        return Collections.unmodifiableMap(counts);
    }

    /** Whether a later phase has work, so that poll must not wait. An unref'd immediate does not count. */
    boolean forbidSleep() {
        return immediates.refed() > 0 || idle.active() > 0;
    }
}

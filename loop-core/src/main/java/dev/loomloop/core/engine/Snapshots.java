package dev.loomloop.core.engine;

import dev.loomloop.core.LoopDelay;
import dev.loomloop.core.LoopMetrics;
import dev.loomloop.core.fiber.BodyReport;
import dev.loomloop.core.fiber.Fibers;
import dev.loomloop.core.fiber.Pulse;
import dev.loomloop.core.inspect.PhaseTimer;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;

/** Looks at a loop from any thread, without its help, so that it works while the loop is stuck. */
public final class Snapshots {
    private final LoopEngine engine;

    Snapshots(LoopEngine engine) {
        this.engine = engine;
    }

    /** The function makes the public view of the delay buckets. */
    public LoopMetrics metrics(Function<long[], LoopDelay> toDelay) {
        Handles handles = engine.handles;
        Pulse pulse = engine.fibers.pulse();
        PhaseTimer timer = engine.inspector == null ? null : engine.inspector.timer();
        Duration idle = Duration.ofNanos(pulse.idleNanos());
        return new LoopMetrics(
                Duration.ofNanos(pulse.uptimeNanos()),
                idle,
                engine.inbox.size(),
                engine.dispatcher.ticks.size(),
                engine.dispatcher.microtasks.size(),
                engine.fibers.bodyCount(),
                handles.timers.active(),
                handles.immediates.active(),
                handles.requests.active(),
                handles.refedByKind(),
                timer == null ? Map.of() : timer.phaseTimes(),
                toDelay.apply(timer == null ? new long[0] : timer.delayBuckets(idle.toNanos())));
    }

    public String dump() {
        Fibers fibers = engine.fibers;
        Map<String, Integer> refed = engine.handles.refedByKind();
        StringBuilder dump = new StringBuilder(engine.name() + " is " + state() + "\n")
                .append("Kept alive by: " + (refed.isEmpty() ? "no handle" : refed) + "\n")
                .append("Queued: " + engine.inbox.size() + " tasks, " + engine.dispatcher.ticks.size() + " ticks, "
                        + engine.dispatcher.microtasks.size() + " microtasks\n");
        if (!engine.lifecycle().hasEnded() && !fibers.pulse().isResting() && !engine.isCurrent()) {
            dump.append("The loop's own thread:");
            for (StackTraceElement frame : fibers.rootThread().getStackTrace()) {
                dump.append("\n\tat ").append(frame);
            }
            dump.append('\n');
        }
        return dump.append(fibers.bodyCount() == 0 ? "No bodies" : BodyReport.of(fibers.bodies()))
                .toString();
    }

    private String state() {
        if (engine.lifecycle().hasEnded()) {
            return "over";
        }
        String state = engine.fibers.pulse().isResting() ? "idle" : "busy in the phase " + engine.phase();
        return engine.lifecycle().refusesWork() ? "closing, and " + state : state;
    }
}

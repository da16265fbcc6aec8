package dev.loomloop.core.inspect;

import dev.loomloop.api.Action;
import dev.loomloop.api.Phase;
import java.util.ArrayDeque;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All the opt-in diagnostics behind one seam: timing, tracing and chains of origins. A loop with none of them has no
 * inspector, and pays a null check. Owned by the loop, unless marked.
 */
public final class Inspector {
    /** What an inspected body carries. */
    public static final class BodyNotes {
        private final Origin origin;
        private long flow;

        private BodyNotes(Origin origin) {
            this.origin = origin;
            this.flow = origin.flow();
        }
    }

    private final UnaryOperator<Phase> inModel;
    private final @Nullable PhaseTimer timer;
    private final @Nullable Track track;
    private final boolean asyncStacks;

    /** The origins of the code that is running and of its starters, innermost first. */
    private final ArrayDeque<Origin> running = new ArrayDeque<>();

    private Phase phase = Phase.MAIN;

    public Inspector(
            String loop, UnaryOperator<Phase> inModel, boolean timing, @Nullable TraceLog trace, boolean asyncStacks) {
        this.inModel = inModel;
        this.timer = timing ? new PhaseTimer() : null;
        this.track = trace == null ? null : new Track(trace, loop);
        this.asyncStacks = asyncStacks;
    }

    /** Safe from any thread. */
    public @Nullable PhaseTimer timer() {
        return timer;
    }

    public void enter(Phase enginePhase) {
        phase = inModel.apply(enginePhase);
        if (timer != null) {
            timer.enter(phase, enginePhase == Phase.POLL);
        }
        if (track != null) {
            track.enter(phase);
        }
    }

    public void onLoopEnd() {
        if (timer != null) {
            timer.charge();
        }
        if (track != null) {
            track.endAll();
        }
    }

    /** A callback, tick, microtask or drain starts. */
    public void begin(String kind) {
        if (track != null) {
            track.begin(kind, kind);
        }
    }

    public void end() {
        if (track != null) {
            track.end();
        }
    }

    public void beginWait() {
        if (timer != null) {
            timer.charge();
        }
        begin("waiting for work");
    }

    public void endWait() {
        if (timer != null) {
            timer.endWait();
        }
        end();
    }

    /** Where the caller is, or null if that is of no interest. Off the loop it must say so. */
    public @Nullable Origin origin(boolean onLoop) {
        if (track == null && !asyncStacks) {
            return null;
        }
        return Origin.here(
                onLoop && asyncStacks ? running.peek() : null, onLoop && track != null ? track.flowOut() : 0);
    }

    /** The callback, made to tell of its origin when the loop runs it. Safe from any thread. */
    public Action from(@Nullable Origin origin, Action callback) {
        return origin == null
                ? callback
                : new Action() {
                    // Only the first run of an interval gets the arrow.
                    private long flow = origin.flow();

                    @Override
                    public void run() throws Exception {
                        if (track != null) {
                            track.rename(origin.label());
                            track.flowIn(flow);
                            flow = 0;
                        }
                        running.push(origin);
                        try {
                            callback.run();
                        } catch (Throwable error) {
                            onFailure(error);
                            throw error;
                        } finally {
                            running.pop();
                        }
                    }
                };
    }

    /** The running code has failed, or has rejected a promise. */
    public void onFailure(Throwable error) {
        if (asyncStacks && !running.isEmpty()) {
            running.getFirst().addTo(error);
        }
    }

    public @Nullable BodyNotes onNewBody() {
        Origin origin = origin(true);
        if (origin == null) {
            return null;
        }
        boolean main = phase == Phase.MAIN && running.isEmpty();
        return new BodyNotes(main ? new Origin("main body", origin.chain(), origin.flow()) : origin);
    }

    public void onResumeQueued(BodyNotes body) {
        if (track != null) {
            body.flow = track.flowOut();
        }
    }

    public void onBodyIn(BodyNotes body) {
        running.push(body.origin);
        if (track != null) {
            track.begin("body", "body");
            track.rename(body.origin.label());
            track.flowIn(body.flow);
            body.flow = 0;
        }
    }

    /** A body that has named its thread gives that name to its slice. */
    public void onBodyOut(@Nullable String name) {
        running.pop();
        if (track != null) {
            track.rename(name);
        }
        end();
    }
}

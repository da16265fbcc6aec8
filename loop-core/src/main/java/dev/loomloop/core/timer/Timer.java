package dev.loomloop.core.timer;

import dev.loomloop.api.Action;
import org.jspecify.annotations.Nullable;

/** A timeout or an interval in Node's model. Owned by the loop. */
final class Timer extends TimerBase<NodeTimers> {
    final long durationMillis;
    final boolean repeats;

    long dueMicros;

    // Its place in a list. It is in none while its callback runs.
    @Nullable
    TimerList list;

    @Nullable
    Timer previous;

    @Nullable
    Timer next;

    Timer(NodeTimers timers, Action action, long durationMillis, boolean repeats) {
        super(timers, action);
        this.durationMillis = durationMillis;
        this.repeats = repeats;
    }

    @Override
    void start() {
        group.start(this);
    }

    @Override
    void stop() {
        group.stop(this);
    }
}

package dev.loomloop.core.timer;

import dev.loomloop.api.Action;
import dev.loomloop.api.TimerHandle;
import dev.loomloop.core.handle.LoopHandle;
import org.jspecify.annotations.Nullable;

/** A timeout or an interval. Owned by the loop. */
final class Timer extends LoopHandle<Timers> implements TimerHandle {
    final long durationMillis;
    final boolean repeats;

    /** The user's callback, for a revival. Null once cancelled. */
    @Nullable
    Action action;

    /** The callback with its context. Null unless active, so that a finished timer keeps no context reachable. */
    @Nullable
    Action bound;

    long dueMillis;

    // Its place in a list. It is in none while its callback runs.
    @Nullable
    TimerList list;

    @Nullable
    Timer previous;

    @Nullable
    Timer next;

    Timer(Timers timers, Action action, long durationMillis, boolean repeats) {
        super(timers);
        this.action = action;
        this.durationMillis = durationMillis;
        this.repeats = repeats;
    }

    @Override
    public void cancel() {
        checkOwner();
        group.cancel(this);
    }

    @Override
    public TimerHandle refresh() {
        checkOwner();
        group.start(this);
        return this;
    }

    @Override
    public TimerHandle ref() {
        super.ref();
        return this;
    }

    @Override
    public TimerHandle unref() {
        super.unref();
        return this;
    }
}

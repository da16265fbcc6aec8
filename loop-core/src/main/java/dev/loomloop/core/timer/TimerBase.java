package dev.loomloop.core.timer;

import dev.loomloop.api.Action;
import dev.loomloop.api.TimerHandle;
import dev.loomloop.core.handle.LoopHandle;
import org.jspecify.annotations.Nullable;

/** What a timer is in either model: a callback that can be cancelled, or started again. Owned by the loop. */
abstract class TimerBase<G extends Timers> extends LoopHandle<G> implements TimerHandle {
    /** The user's callback, for a revival. Null once cancelled. */
    private @Nullable Action action;

    /** The callback with its context. Null unless active, so that a finished timer keeps no context reachable. */
    @Nullable
    Action bound;

    TimerBase(G timers, Action action) {
        super(timers);
        this.action = action;
    }

    /** Counts its delay from now, whether or not it was already counting. */
    abstract void start();

    /** Stops it counting. */
    abstract void stop();

    /** {@link #refresh} for a caller that is known to be on the loop. */
    final TimerHandle restart() {
        if (action != null) {
            if (!isActive()) {
                bound = group.engine().bind(action);
            }
            // In this order, so that a stack overflow cannot leave an active timer that never fires.
            start();
            setActive(true);
        }
        return this;
    }

    /** Returns whether it was active. */
    final boolean finish() {
        bound = null;
        return setActive(false);
    }

    @Override
    public final void cancel() {
        checkOwner();
        if (isActive()) {
            stop();
            finish();
        }
        action = null;
    }

    @Override
    public final TimerHandle refresh() {
        checkOwner();
        return restart();
    }

    @Override
    public final TimerHandle ref() {
        super.ref();
        return this;
    }

    @Override
    public final TimerHandle unref() {
        super.unref();
        return this;
    }
}

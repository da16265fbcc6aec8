package dev.loomloop.core.timer;

import dev.loomloop.api.Action;
import dev.loomloop.api.TimerHandle;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.core.handle.CallbackRunner;
import dev.loomloop.core.handle.HandleGroup;

/** A loop's timeouts and intervals. Owned by the loop. */
public abstract sealed class Timers extends HandleGroup permits NodeTimers, BrowserTimers {
    public static final long NEVER = Long.MAX_VALUE;

    static final long MICROS_PER_MILLI = 1_000;

    Timers(Engine engine) {
        super(engine);
    }

    public abstract TimerHandle add(Action action, long millis, boolean repeats);

    /** When the loop must next run the timers phase, on its clock. */
    public abstract long wakeMicros();

    public abstract boolean isDue();

    /** The timers phase. */
    public abstract void run(CallbackRunner runner);
}

package dev.loomloop.core.handle;

import dev.loomloop.api.Action;

/** How a phase runs its handles. */
public interface CallbackRunner {
    /** Runs a callback, and reports what it throws. */
    void invoke(Action callback);

    /** Runs the ticks, microtasks and rejection reports that callbacks have left. */
    void drain();

    /** Whether the program has ended, so that its timers and other handles must not run any more. */
    boolean halted();
}

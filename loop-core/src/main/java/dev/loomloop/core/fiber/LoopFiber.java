package dev.loomloop.core.fiber;

import dev.loomloop.api.spi.Context;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Fiber;
import dev.loomloop.core.log.Log;
import org.jspecify.annotations.Nullable;

/** A thread that takes turns with the others of its loop. Its fields belong to whichever of them is running. */
@SuppressWarnings("ReferenceEquality")
public abstract class LoopFiber extends Fiber implements Runnable {
    /** Set by the hand-off before the fiber can run. */
    @SuppressWarnings("NullAway.Init")
    Thread thread;

    boolean started;

    /** Carried mode: the scheduler of this one thread. */
    CarriedHandoff.@Nullable Seat seat;

    /** Portable mode: set by the fiber that hands over, which publishes the loop's state, and cleared by this one. */
    volatile boolean hasTurn;

    /** Portable mode: last time, the fiber that it handed over to handed straight back, so a short spin may pay. */
    boolean returnsDirectly;

    /** Portable mode: an interrupt that this fiber had to clear in order to park. Read by the loop. */
    volatile boolean interruptDeferred;

    LoopFiber(Engine engine, @Nullable Context context) {
        super(engine, context);
    }

    public final Thread thread() {
        return thread;
    }

    @Override
    protected final boolean runsOn(Thread candidate) {
        return thread == candidate;
    }

    /** Called on any thread when this one may have been interrupted while suspended. */
    void onInterrupt() {}

    @Override
    public final void uncaughtException(Thread failed, Throwable error) {
        Log.error("A thread of " + engine().loop() + " failed", error);
    }
}

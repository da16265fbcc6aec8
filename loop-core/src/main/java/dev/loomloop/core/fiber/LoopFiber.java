package dev.loomloop.core.fiber;

import dev.loomloop.api.spi.Context;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Fiber;
import dev.loomloop.core.log.Log;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** A thread that takes turns with the others of its loop. Its fields belong to whichever of them is running. */
public abstract class LoopFiber extends Fiber implements Runnable {
    private static final VarHandle TURN;

    static {
        try {
            TURN = MethodHandles.lookup().findVarHandle(LoopFiber.class, "turn", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    /** Set by the hand-off before the fiber can run. */
    @SuppressWarnings("NullAway.Init")
    Thread thread;

    boolean started;

    /** Carried mode: the scheduler of this one thread. */
    CarriedHandoff.@Nullable Seat seat;

    /** Portable mode: 0, or the ticket of a hand-over to this fiber. Writing it publishes the loop's state. */
    volatile int turn;

    /** Portable mode: last time, the fiber that it handed over to handed straight back, so a short spin may pay. */
    boolean returnsDirectly;

    /** Portable mode: an interrupt that this fiber had to clear in order to park. Read by the loop. */
    volatile boolean interruptDeferred;

    LoopFiber(Engine engine, @Nullable Context context) {
        super(engine, context);
    }

    @Override
    public final Thread thread() {
        return thread;
    }

    /** Portable mode: the turn goes to this fiber, or back to the one that gave it, whichever asks first. */
    final boolean takeTurn(int ticket) {
        return ticket != 0 && TURN.compareAndSet(this, ticket, 0);
    }

    final boolean takeTurn() {
        return takeTurn(turn);
    }

    @Override
    public final void uncaughtException(Thread failed, Throwable error) {
        Log.error("A thread of " + engine().loop() + " failed", error);
    }
}

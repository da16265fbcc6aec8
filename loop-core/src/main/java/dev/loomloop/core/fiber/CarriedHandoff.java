package dev.loomloop.core.fiber;

import static java.util.Objects.requireNonNull;

import dev.loomloop.core.util.Threads;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One platform thread is the scheduler of all the loop's virtual threads. It is a flat trampoline: a fiber names its
 * successor and yields, and the carrier mounts that one. All state here is the carrier's, unless marked.
 *
 * <p>No user code runs on the bare carrier, and it holds no monitor: mounting a virtual thread would lose it.
 */
@SuppressWarnings("ReferenceEquality")
final class CarriedHandoff extends Handoff {
    /**
     * The scheduler of one fiber's thread. Virtual threads that the fiber creates inherit it, so it passes their tasks
     * on. The JDK calls it from any thread, even after the loop has ended: it must never block, lock or throw.
     */
    static final class Seat implements Executor {
        /** Null once the fiber has ended, so that threads which inherited the seat do not keep the loop reachable. */
        private @Nullable CarriedHandoff handoff;

        /** The first task, given when the carrier starts the thread. The JDK uses the same object ever after. */
        private @Nullable Runnable ownTask;

        Seat(CarriedHandoff handoff) {
            this.handoff = handoff;
        }

        @Override
        public void execute(Runnable task) {
            CarriedHandoff owner = handoff;
            if (owner != null && task == ownTask) {
                owner.onRunnable();
            } else if (owner != null && ownTask == null && Thread.currentThread() == owner.carrier) {
                ownTask = task;
            } else {
                JdkScheduling.defaultScheduler().execute(task);
            }
        }
    }

    private final Thread carrier;

    /** The mounted fiber has called {@link #finish}. */
    private boolean finishing;

    private boolean loopEnded;
    private long sleepNanos;

    /** A fiber was found runnable just as it unmounted. */
    private boolean runnableAtOnce;

    /** Another thread has made a fiber runnable. Cleared by the carrier; a stale true costs one idle attempt. */
    private volatile boolean woken;

    CarriedHandoff(String name) {
        carrier = Thread.ofPlatform()
                .name(name + "-carrier")
                .daemon()
                .inheritInheritableThreadLocals(false)
                .unstarted(this::carry);
    }

    @Override
    Thread.Builder builderFor(LoopFiber fiber) {
        fiber.seat = new Seat(this);
        return JdkScheduling.builder(fiber.seat);
    }

    @Override
    public boolean sharesCarriers() {
        return false;
    }

    @Override
    public void launch() {
        carrier.start();
    }

    @Override
    public void join() {
        Threads.join(carrier, EXIT_WAIT);
    }

    @Override
    boolean isKnownToBeArmed() {
        return JdkScheduling.hasInterruptHook();
    }

    /** Yields, because a park would return at once if interrupted, and would hang if pinned. */
    @Override
    @SuppressWarnings("ThreadPriorityCheck")
    boolean transfer(LoopFiber from, LoopFiber to) {
        running = to;
        boolean resumed = false;
        try {
            Thread.yield();
            // Only a fiber that hands back sets it to the caller again.
            resumed = running == from;
        } finally {
            if (!resumed) {
                running = from;
            }
        }
        return resumed;
    }

    @Override
    void finish(LoopFiber from, @Nullable LoopFiber to) {
        finishing = true;
        if (to == null) {
            loopEnded = true;
        } else {
            running = to;
        }
    }

    /** The carrier sleeps in the fiber's stead, which saves the hop through the JDK's timer thread. */
    @Override
    @SuppressWarnings("ThreadPriorityCheck")
    public void sleep(long nanos) {
        Thread.interrupted();
        sleepNanos = nanos;
        Thread.yield();
    }

    @Override
    public void wake() {
        LockSupport.unpark(carrier);
    }

    private void onRunnable() {
        if (Thread.currentThread() == carrier) {
            runnableAtOnce = true;
        } else {
            woken = true;
            LockSupport.unpark(carrier);
        }
    }

    private void carry() {
        try {
            while (!loopEnded) {
                step();
            }
        } catch (Throwable error) {
            onBreakdown.accept(error);
        }
    }

    private void step() {
        LoopFiber fiber = running;
        Seat seat = requireNonNull(fiber.seat);
        if (!fiber.started && !start(fiber)) {
            return;
        }
        mount(seat);
        if (finishing) {
            // The JDK's own last steps on the thread can block.
            while (fiber.thread.isAlive()) {
                awaitRunnable();
                mount(seat);
            }
            finishing = false;
            seat.handoff = null;
            seat.ownTask = null;
        } else if (running == fiber) {
            pause();
        }
    }

    /** On failure the starter gets the loop back, and finds that the body has not started. */
    private boolean start(LoopFiber fiber) {
        try {
            fiber.thread.start();
            fiber.started = true;
        } catch (OutOfMemoryError error) {
            if (!(fiber instanceof BodyFiber<?> body)) {
                throw error;
            }
            running = requireNonNull(body.starter);
        }
        return fiber.started;
    }

    private void mount(Seat seat) {
        runnableAtOnce = false;
        requireNonNull(seat.ownTask).run();
    }

    /**
     * The fiber unmounted without handing over: to sleep, or because it blocked, or because a thread dump made the
     * mount do nothing. It still has the loop, so nothing else may run.
     */
    private void pause() {
        if (sleepNanos == 0) {
            awaitRunnable();
            return;
        }
        Thread.interrupted();
        if (sleepNanos == Long.MAX_VALUE) {
            LockSupport.park(this);
        } else {
            LockSupport.parkNanos(this, sleepNanos);
        }
        sleepNanos = 0;
    }

    private void awaitRunnable() {
        if (runnableAtOnce) {
            return;
        }
        while (!woken) {
            Thread.interrupted();
            LockSupport.park(this);
        }
        woken = false;
    }
}

package dev.loomloop.core.fiber;

import dev.loomloop.api.spi.SpinPolicy;
import dev.loomloop.core.util.StackRoom;
import dev.loomloop.core.util.Threads;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Hands over with park and unpark, using only public API. Its state belongs to the fiber that has the loop. */
final class PortableHandoff extends Handoff {
    /** Bodies on platform threads each take a stack from the operating system. */
    private static final int MAX_PLATFORM_BODIES = 2_000;

    /** About what it costs to wake a carrier that has gone to sleep, which parking at every hand-over leads to. */
    private static final long SPIN_NANOS = 5_000;

    /** For the JDK's unpark, start and park, none of which can be taken back. */
    private static final int HAND_OVER_FRAMES = 12;

    private final boolean platformThreads;
    private final SpinPolicy spinning = new SpinPolicy();
    private int handOvers;

    /** Set before the launch. */
    @SuppressWarnings("NullAway.Init")
    private Thread rootThread;

    PortableHandoff(boolean platformThreads) {
        this.platformThreads = platformThreads;
    }

    @Override
    Thread.Builder builderFor(LoopFiber fiber) {
        return platformThreads ? Thread.ofPlatform().daemon() : Thread.ofVirtual();
    }

    @Override
    public boolean sharesCarriers() {
        return !platformThreads;
    }

    @Override
    public void launch() {
        rootThread = running.thread;
        start(running);
    }

    @Override
    public void join() {
        Threads.join(rootThread, EXIT_WAIT);
    }

    @Override
    void checkCanStart(Callable<?> code, int bodies) {
        if (platformThreads && bodies >= MAX_PLATFORM_BODIES) {
            throw new IllegalStateException("This loop runs each body on a platform thread, and already has "
                    + MAX_PLATFORM_BODIES + ". Start fewer at once, use promise callbacks, or lift the limit with "
                    + Mode.flag());
        }
        StaticInitialisers.checkCanStart(code);
    }

    @Override
    boolean transfer(LoopFiber from, LoopFiber to) {
        StackRoom.require(HAND_OVER_FRAMES);
        int handOversBefore = handOvers;
        boolean spin = from.returnsDirectly && spinning.shouldTry();
        boolean starts = !to.started;
        boolean handedOver = false;
        try {
            handOver(to);
            handedOver = true;
        } finally {
            if (!handedOver) {
                to.turn = 0;
                running = from;
            }
        }
        boolean spinPaid = spin && SpinPolicy.spin(() -> from.turn != 0, SPIN_NANOS) < SPIN_NANOS;
        try {
            parkUntilTurn(from);
        } catch (StackOverflowError cannotPark) {
            // To unmount a thread, the JVM recurses over its frames, so this comes long before the end of the stack.
            if (to.takeTurn(ticket(handOversBefore + 1))) {
                to.started &= !starts;
                running = from;
                throw cannotPark;
            }
            pollUntilTurn(from);
        }
        if (from.interruptDeferred) {
            from.interruptDeferred = false;
            from.thread.interrupt();
        }
        if (spin) {
            spinning.record(spinPaid);
        }
        from.returnsDirectly = handOvers - handOversBefore == 2;
        return true;
    }

    private void parkUntilTurn(LoopFiber fiber) {
        while (!fiber.takeTurn()) {
            LockSupport.park(this);
            if (fiber.thread.isInterrupted()) {
                fiber.interruptDeferred = true;
                Thread.interrupted();
            }
        }
    }

    /** Holds its carrier. Another one is running the loop, or the turn could have been taken back. */
    private static void pollUntilTurn(LoopFiber fiber) {
        Object monitor = new Object();
        synchronized (monitor) {
            while (!fiber.takeTurn()) {
                try {
                    monitor.wait(1);
                } catch (InterruptedException e) {
                    fiber.interruptDeferred = true;
                }
            }
        }
    }

    @Override
    boolean begin(BodyFiber<?> body) {
        return body.takeTurn();
    }

    @Override
    void finish(LoopFiber from, @Nullable LoopFiber to) {
        if (to != null) {
            handOver(to);
        }
    }

    private void handOver(LoopFiber to) {
        running = to;
        handOvers++;
        to.turn = ticket(handOvers);
        if (to.started) {
            LockSupport.unpark(to.thread);
        } else {
            start(to);
        }
    }

    /** Never 0. It keeps a fiber from taking back a later turn, given by another. */
    private static int ticket(int handOver) {
        return handOver << 1 | 1;
    }

    private static void start(LoopFiber fiber) {
        fiber.started = true;
        try {
            fiber.thread.start();
        } catch (RuntimeException | Error error) {
            fiber.started = false;
            throw error;
        }
    }

    @Override
    public void sleep(long nanos) {
        Thread.interrupted();
        if (nanos == Long.MAX_VALUE) {
            LockSupport.park(this);
        } else {
            LockSupport.parkNanos(this, nanos);
        }
    }

    @Override
    public void wake() {
        LockSupport.unpark(rootThread);
    }
}

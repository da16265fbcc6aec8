package dev.loomloop.core.fiber;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How one of a loop's threads passes the loop to another: the seam between the two modes. All that a fiber did before
 * it handed over happens-before all that the next one does.
 */
public abstract sealed class Handoff permits CarriedHandoff, PortableHandoff {
    /** Bounds the wait for threads that have nothing left to do but return. */
    static final Duration EXIT_WAIT = Duration.ofSeconds(1);

    private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();

    /**
     * Written by the fiber that hands over. Another thread may read a stale value, but never one that names itself,
     * which is all that the ownership check needs.
     */
    @SuppressWarnings("NullAway.Init")
    LoopFiber running;

    /** Told, on any thread, of an error that the engine could not even report. Set before the launch. */
    @SuppressWarnings("NullAway.Init")
    Consumer<Throwable> onBreakdown;

    public final LoopFiber running() {
        return running;
    }

    /** Gives the fiber its thread, which has not started. */
    final void attach(LoopFiber fiber, String name) {
        Thread thread = builderFor(fiber)
                .name(name)
                .inheritInheritableThreadLocals(false)
                .uncaughtExceptionHandler(fiber)
                .unstarted(fiber);
        if (!Objects.equals(thread.getContextClassLoader(), loader)) {
            thread.setContextClassLoader(loader);
        }
        fiber.thread = thread;
    }

    abstract Thread.Builder builderFor(LoopFiber fiber);

    /** Whether the loop competes with the application's virtual threads. */
    public abstract boolean sharesCarriers();

    /** Starts the loop's own fiber. From the thread that made the loop. */
    public abstract void launch();

    /** Waits until the loop's own threads are gone. From another thread, after the loop has ended. */
    public abstract void join();

    /** Refuses a body that could not run. */
    void checkCanStart(Callable<?> code, int bodies) {}

    /** A body's first act. False if its start has been taken back, and it must do nothing. */
    boolean begin(BodyFiber<?> body) {
        return true;
    }

    /** Makes sure that the loop hears at once if the body, about to suspend, is interrupted. */
    final void watchForInterrupt(BodyFiber<?> body) {
        if (body.bell == null || !body.bell.isOpen()) {
            body.bell = new InterruptBell(body);
            body.bell.arm();
        } else if (!isKnownToBeArmed()) {
            body.bell.arm();
        }
    }

    /** Whether the caller's bell is still armed, where that is cheaper to find out than arming it again. */
    boolean isKnownToBeArmed() {
        return false;
    }

    /**
     * Starts or resumes another fiber, and returns when the caller has the loop again.
     *
     * @return false, with nothing changed, if the caller is pinned and cannot give way
     */
    abstract boolean transfer(LoopFiber from, LoopFiber to);

    /** The caller's last act. Only the loop's own fiber has no successor. */
    abstract void finish(LoopFiber from, @Nullable LoopFiber to);

    /** Sleeps on the loop's own fiber until woken, for the given time at most. It may return early. */
    public abstract void sleep(long nanos);

    /** Ends the current or the next sleep. From any thread. */
    public abstract void wake();
}

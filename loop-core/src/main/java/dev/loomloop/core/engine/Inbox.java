package dev.loomloop.core.engine;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Action;
import dev.loomloop.api.spi.SpinPolicy;
import dev.loomloop.core.fiber.Fibers;
import dev.loomloop.core.fiber.Handoff;
import dev.loomloop.core.fiber.Pulse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jctools.queues.varhandle.MpscUnboundedVarHandleArrayQueue;

/**
 * Work from other threads, and the loop's sleep. Any thread may offer; only the loop takes, sleeps and seals.
 *
 * <p>Both protocols have one shape. The loop sets a volatile flag and then looks at the queue; a producer claims its
 * place with a compare-and-set and then looks at the flag. So at least one of them sees the other, and neither a
 * wake-up nor a task is lost.
 */
@SuppressWarnings("ReferenceEquality")
final class Inbox {
    private static final int CHUNK = 1024;

    /** About the cost of a sleep and a wake-up, so that spinning at worst doubles it. */
    private static final long SPIN_NANOS = 50_000;

    private final MpscUnboundedVarHandleArrayQueue<Action> queue = new MpscUnboundedVarHandleArrayQueue<>(CHUNK);
    private final Handoff handoff;
    private final Pulse pulse;
    private final int limit;

    /** Set by the loop, and cleared by it or by the one producer that wakes it. */
    private final AtomicBoolean asleep = new AtomicBoolean();

    /** Written under this object's monitor. Read without it, true may be an attempt that is then taken back. */
    private volatile boolean sealed;

    /** Up to this producer index the queue is known to be under its limit. It spares a look at the consumer's. */
    private volatile long roomUntil;

    /** Tasks that came after the seal, whose producers have not yet taken them back. Guarded by the monitor. */
    private final List<Action> refused = new ArrayList<>();

    private final SpinPolicy spinning = new SpinPolicy();

    Inbox(Fibers fibers, int limit) {
        this.handoff = fibers.handoff();
        this.pulse = fibers.pulse();
        this.limit = limit;
    }

    /** Concurrent producers can each pass the limit by one. */
    boolean hasRoom() {
        long produced = queue.currentProducerIndex();
        if (produced >= roomUntil) {
            roomUntil = queue.currentConsumerIndex() + limit;
        }
        return produced < roomUntil;
    }

    /** Returns true if the task will run, and false if it never will. */
    boolean offer(Action task) {
        queue.offer(task);
        if (sealed && takeBack(task)) {
            return false;
        }
        wake();
        return true;
    }

    /** After the seal the loop takes no more, so the holder of the monitor may. */
    private synchronized boolean takeBack(Action task) {
        if (!sealed) {
            return false;
        }
        drainTo(refused);
        for (int i = 0; i < refused.size(); i++) {
            if (refused.get(i) == task) {
                refused.remove(i);
                return true;
            }
        }
        return false;
    }

    /** Refuses all later tasks, if none is waiting. */
    synchronized boolean sealIfEmpty() {
        sealed = true;
        sealed = queue.isEmpty();
        return sealed;
    }

    /** Refuses all later tasks, and returns those that were accepted and have not run. */
    synchronized List<Action> seal() {
        List<Action> accepted = new ArrayList<>();
        if (!sealed) {
            sealed = true;
            drainTo(accepted);
        }
        return accepted;
    }

    private void drainTo(List<Action> tasks) {
        for (Action task = queue.poll(); task != null; task = queue.poll()) {
            tasks.add(task);
        }
    }

    private void wake() {
        if (asleep.get() && asleep.compareAndSet(true, false)) {
            handoff.wake();
        }
    }

    boolean isEmpty() {
        return queue.isEmpty();
    }

    /** How many are ready. An empty queue is seen without touching the producers' index. */
    int ready() {
        return queue.relaxedPeek() == null ? 0 : queue.size();
    }

    /** Safe from any thread, like {@link #taken}. */
    int size() {
        return queue.size();
    }

    long taken() {
        return queue.currentConsumerIndex();
    }

    /** Takes one of those that {@link #ready} counted. */
    Action take() {
        return requireNonNull(queue.poll());
    }

    /** Waits briefly without sleeping, while that has been paying off. Returns whether a task came. */
    boolean spin(long limitNanos) {
        if (!spinning.shouldTry()) {
            return false;
        }
        long allowed = Math.min(SPIN_NANOS, limitNanos);
        long spent = SpinPolicy.spin(() -> queue.relaxedPeek() != null, allowed);
        pulse.addIdle(spent);
        spinning.record(spent < allowed);
        return spent < allowed;
    }

    /** Sleeps until a task comes, for the given time at most. It may return early. */
    void sleep(long nanos) {
        asleep.set(true);
        if (queue.isEmpty()) {
            pulse.beginRest();
            handoff.sleep(nanos);
            pulse.endRest();
        }
        asleep.set(false);
    }
}

package dev.loomloop.fs.pool;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One thread of the pool. */
final class Runner implements Runnable {
    enum State {
        ACTIVE,
        /** Blocked in a task, or virtual and without a carrier. */
        STALLED,
        RESTING,
        RETIRED
    }

    /** Long enough for a loop to take a result and ask for more, which spares both a sleep and a wake-up. */
    private static final long SPIN_NANOS = Runtime.getRuntime().availableProcessors() > 1 ? 30_000 : 0;

    private final Pool pool;
    private final Thread thread;

    /** Whether it is counted in {@link Pool#searching}. The supervisor clears it for a runner that cannot search. */
    private final AtomicBoolean searching = new AtomicBoolean();

    /** Tasks and wake-ups since the supervisor last looked. */
    private final AtomicInteger steps = new AtomicInteger();

    /** Written under the pool's monitor. */
    volatile State state = State.RESTING;

    Runner(Pool pool, boolean virtual) {
        this.pool = pool;
        this.thread = virtual ? Threads.virtual("runner", this) : Threads.platform("runner", this);
    }

    void start() {
        thread.start();
    }

    void unpark() {
        LockSupport.unpark(thread);
    }

    boolean isVirtual() {
        return thread.isVirtual();
    }

    void startSearching() {
        if (searching.compareAndSet(false, true)) {
            pool.searching.incrementAndGet();
        }
    }

    void stopSearching() {
        if (searching.get() && searching.compareAndSet(true, false)) {
            pool.searching.decrementAndGet();
        }
    }

    void step() {
        steps.incrementAndGet();
    }

    int takeSteps() {
        return steps.getAndSet(0);
    }

    @Override
    public void run() {
        while (state != State.RETIRED) {
            if (!mayGoOn() || !runNext()) {
                rest();
            }
        }
    }

    /** Platform threads are the first to go. */
    private boolean mayGoOn() {
        return state == State.ACTIVE ? thread.isVirtual() || !pool.hasSurplus() : pool.readmit(this);
    }

    private boolean runNext() {
        Task task = search();
        if (task == null) {
            return false;
        }
        step();
        stopSearching();
        pool.recruitIfNobodySearches();
        // A stray interrupt would close the next channel that this thread touches.
        Thread.interrupted();
        task.perform();
        if (pool.queue.isEmpty()) {
            startSearching();
        }
        task.deliver();
        return true;
    }

    /** One runner spins at a time: a second would only take a core from the loop. */
    private @Nullable Task search() {
        Task task = pool.queue.poll();
        if (task != null) {
            return task;
        }
        startSearching();
        long start = System.nanoTime();
        while (task == null && pool.searching.get() == 1 && System.nanoTime() - start < SPIN_NANOS) {
            Thread.onSpinWait();
            task = pool.queue.poll();
        }
        return task;
    }

    private void rest() {
        pool.rest(this);
        while (state == State.RESTING) {
            Thread.interrupted();
            LockSupport.park(pool);
        }
    }
}

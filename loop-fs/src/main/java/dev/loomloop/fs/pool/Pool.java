package dev.loomloop.fs.pool;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The threads that do all loops' file work. Safe from any thread.
 *
 * <p>A few runners are active at once, virtual ones first. One that stays in a task for a whole tick of the
 * {@link Supervisor} stops counting as active, which makes room for a platform thread, up to the bound.
 *
 * <p>No wake-up is lost: a producer queues its task and then reads {@link #searching}, and a runner lowers that count
 * and then looks at the queue. If every active runner is busy, the task waits for one of them or for the supervisor.
 */
public final class Pool {
    /** A runner that does this many tasks in a tick is working from the page cache, and not waiting for a disk. */
    private static final int QUICK_TASKS_PER_TICK = 50;

    private static volatile @Nullable Pool shared;

    final Queue<Task> queue = new ConcurrentLinkedQueue<>();

    /** Runners that will look at the queue before they block or rest. */
    final AtomicInteger searching = new AtomicInteger();

    private final PoolSettings settings;
    private final Supervisor supervisor = new Supervisor(this);

    // Guarded by this object's monitor.
    private final List<Runner> runners = new ArrayList<>();
    private final Deque<Runner> resting = new ArrayDeque<>();
    private int virtualRunners;

    /** Runners that are neither resting nor stalled. Written under the monitor. */
    private volatile int active;

    /** Written by the supervisor. */
    private volatile int activeLimit;

    private Pool(PoolSettings settings) {
        this.settings = settings;
        this.activeLimit = settings.concurrency();
    }

    /** The JVM's one pool: two would not know of the carriers that the other holds. */
    public static Pool shared() {
        Pool pool = shared;
        return pool != null ? pool : create();
    }

    private static synchronized Pool create() {
        Pool pool = shared;
        if (pool == null) {
            shared = pool = new Pool(PoolSettings.fromSystemProperties());
        }
        return pool;
    }

    public int maxPending() {
        return settings.maxPending();
    }

    public void submit(Task task) {
        queue.offer(task);
        recruitIfNobodySearches();
        supervisor.alert();
    }

    /** Runs work that has no outcome and does not throw. */
    public void execute(Runnable work) {
        submit(new Task() {
            @Override
            public void perform() {
                work.run();
            }

            @Override
            public void deliver() {}
        });
    }

    void recruitIfNobodySearches() {
        if (searching.get() == 0 && active < activeLimit && !queue.isEmpty()) {
            recruit();
        }
    }

    private void recruit() {
        Runner runner;
        synchronized (this) {
            if (active >= activeLimit) {
                return;
            }
            runner = resting.poll();
            if (runner == null) {
                hire();
                return;
            }
            activate(runner);
        }
        runner.unpark();
    }

    private void hire() {
        if (runners.size() == settings.maxThreads()) {
            return;
        }
        Runner runner = new Runner(this, virtualRunners < settings.virtualThreads());
        activate(runner);
        try {
            runner.start();
        } catch (OutOfMemoryError noThread) {
            // The task stays queued, and the supervisor tries again.
            deactivate(runner, Runner.State.RETIRED);
            return;
        }
        runners.add(runner);
        virtualRunners += runner.isVirtual() ? 1 : 0;
    }

    private synchronized void activate(Runner runner) {
        runner.startSearching();
        runner.step();
        runner.state = Runner.State.ACTIVE;
        active++;
    }

    private synchronized void deactivate(Runner runner, Runner.State next) {
        if (runner.state == Runner.State.ACTIVE) {
            active--;
        }
        runner.state = next;
        runner.stopSearching();
    }

    /** A stalled runner has come back. Returns whether there is room for it to go on. */
    synchronized boolean readmit(Runner runner) {
        if (active >= activeLimit) {
            return false;
        }
        activate(runner);
        return true;
    }

    boolean hasSurplus() {
        return active > activeLimit;
    }

    void rest(Runner runner) {
        synchronized (this) {
            deactivate(runner, Runner.State.RESTING);
            if (runner.isVirtual()) {
                resting.addFirst(runner);
            } else {
                resting.addLast(runner);
            }
        }
        recruitIfNobodySearches();
    }

    /** For the supervisor: replaces runners that have not moved since its last call. Returns whether any is at work. */
    boolean replaceStalled() {
        synchronized (this) {
            int steps = 0;
            for (Runner runner : runners) {
                int own = runner.takeSteps();
                steps += own;
                if (own == 0 && runner.state == Runner.State.ACTIVE) {
                    deactivate(runner, Runner.State.STALLED);
                }
            }
            boolean quick = steps >= QUICK_TASKS_PER_TICK * Math.max(active, 1);
            activeLimit = quick ? settings.quickConcurrency() : settings.concurrency();
        }
        if (!queue.isEmpty()) {
            recruit();
        }
        return active > 0 || !queue.isEmpty();
    }

    /** For the supervisor: ends the resting runners. Returns whether none is left. */
    synchronized boolean retireResting() {
        for (Runner runner = resting.poll(); runner != null; runner = resting.poll()) {
            runners.remove(runner);
            virtualRunners -= runner.isVirtual() ? 1 : 0;
            runner.state = Runner.State.RETIRED;
            runner.unpark();
        }
        return runners.isEmpty();
    }
}

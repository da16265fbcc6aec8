package dev.loomloop.workers.pool;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.Async;
import dev.loomloop.api.spi.Chain;
import dev.loomloop.api.spi.Engine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tasks that wait for their own pool in vain, and fails what they wait for. Safe from any thread: the
 * dispatcher's monitor guards its state.
 *
 * <p>A task keeps its worker while it waits. So a set of waiting tasks is stuck if all that they need depends on workers
 * within the set. An alarm looks for such a set for as long as any running task needs anything. Where a wait can only be guessed, it
 * warns and fails nothing.
 */
@SuppressWarnings("ReferenceEquality")
final class SelfWaits {
    private static final Duration PERIOD = Duration.ofMillis(20);

    /**
     * A task may well start others and go on. It is taken to be waiting for them once its worker has been at a
     * {@link Standstill} for so many looks in a row, which is 3 seconds.
     */
    private static final int IDLE_LOOKS = 150;

    /** Asking a worker whether it is idle costs more than a look. */
    private static final int LOOKS_PER_QUESTION = 50;

    /** What one running task needs from its pool. */
    static final class Needs {
        private final Chain<Need> tasks = new Chain<>();
        private final Chain<AbortController> roomWaits = new Chain<>();
        private final Standstill standstill = new Standstill();
        private final Engine engine = Engine.current();
        private @Nullable AbortController ownRoomWait;
        private int calls;
        private int idleLooks;
        private boolean warned;

        private boolean isIdle() {
            return idleLooks >= IDLE_LOOKS;
        }

        private boolean isSurelyWaiting() {
            return calls > 0
                    || !awaitedRoom().isEmpty()
                    || (isIdle() && !standstill.awaited().isEmpty());
        }

        /** The waits for room that hold the task up. It may well end while its other bodies wait. */
        private List<AbortController> awaitedRoom() {
            if (isIdle() && standstill.onlyPoolCanWake()) {
                return roomWaits.snapshot();
            }
            return ownRoomWait == null ? List.of() : List.of(ownRoomWait);
        }

        private boolean mayBeWaiting() {
            return isSurelyWaiting() || (isIdle() && !watched().isEmpty());
        }

        private List<Task> watched() {
            return tasks.snapshot().stream()
                    .map(need -> need.task)
                    .filter(Task::isWatched)
                    .toList();
        }
    }

    /** An unfinished task that another has given. */
    static final class Need {
        private final Needs needs;
        private final Task task;

        /** Whether the giver's own body waits for it. */
        private final boolean called;

        private final Chain.Link<Need> link;

        private Need(Needs needs, Task task, boolean called) {
            this.needs = needs;
            this.task = task;
            this.called = called;
            link = needs.tasks.add(this);
            needs.calls += called ? 1 : 0;
        }

        /** Under the monitor, once, as the task leaves the dispatcher. */
        void end() {
            link.remove();
            needs.calls -= called ? 1 : 0;
            needs.idleLooks = 0;
        }

        private boolean isAwaited() {
            return called || (needs.isIdle() && needs.standstill.awaited().contains(task));
        }
    }

    private final Dispatcher dispatcher;
    private boolean alarmSet;

    SelfWaits(Dispatcher dispatcher) {
        this.dispatcher = dispatcher;
    }

    /** Notes that the pool has accepted a task from one of its own. */
    void given(Task giver, Task task, boolean called) {
        synchronized (dispatcher) {
            if (task.place != null || task.worker != null) {
                task.need = new Need(needsOf(giver), task, called);
            }
        }
    }

    /** Runs a wait for room by one of the pool's own tasks, and ends it if no room can come. */
    void awaitRoom(Task waiter, boolean inOwnBody, Runnable wait) {
        AbortController stuck = new AbortController();
        Needs needs;
        Chain.Link<AbortController> link;
        synchronized (dispatcher) {
            needs = needsOf(waiter);
            link = needs.roomWaits.add(stuck);
            if (inOwnBody) {
                needs.ownRoomWait = stuck;
            }
        }
        try {
            Async.withSignal(stuck.signal(), wait::run);
        } catch (AbortException aborted) {
            throw stuck.signal().isAborted() ? refusal() : aborted;
        } finally {
            synchronized (dispatcher) {
                link.remove();
                if (inOwnBody) {
                    needs.ownRoomWait = null;
                }
            }
        }
    }

    private Needs needsOf(Task task) {
        if (task.needs == null) {
            task.needs = new Needs();
        }
        task.needs.idleLooks = 0;
        setAlarm();
        return task.needs;
    }

    private void setAlarm() {
        if (!alarmSet) {
            alarmSet = true;
            var _ = dispatcher.alarms.set(PERIOD, this::look);
        }
    }

    private void look() {
        List<Runnable> remedies;
        synchronized (dispatcher) {
            alarmSet = false;
            Map<Integer, Needs> waiting = waitingBySlot();
            // Freeing one worker may be enough for the rest.
            remedies = stuck(waiting, Needs::isSurelyWaiting).stream()
                    .map(this::remedies)
                    .filter(some -> !some.isEmpty())
                    .findFirst()
                    .orElseGet(() -> warnings(waiting));
        }
        remedies.forEach(Runnable::run);
    }

    private Collection<Needs> stuck(Map<Integer, Needs> waiting, Predicate<Needs> counts) {
        Map<Integer, Needs> stuck = new HashMap<>(waiting);
        stuck.values().removeIf(counts.negate());
        while (stuck.values().removeIf(needs -> canBeMet(needs, stuck.keySet()))) {
            // Each task that can go on may free others.
        }
        return stuck.values();
    }

    private List<Runnable> warnings(Map<Integer, Needs> waiting) {
        List<Runnable> warnings = new ArrayList<>();
        for (Needs needs : stuck(waiting, _ -> true)) {
            if (!needs.warned && !needs.isSurelyWaiting()) {
                needs.warned = true;
                warnings.add(() -> needs.engine.warn(
                        "Possible deadlock in " + dispatcher.settings.name()
                                + ": a task has given its own pool work that no worker is free for, and now waits on a future or a lock. If it waits for that work, use the pool's call, which fails in such a deadlock.",
                        null));
            }
        }
        return warnings;
    }

    private Map<Integer, Needs> waitingBySlot() {
        Map<Integer, Needs> waiting = new HashMap<>();
        for (PoolWorker worker : dispatcher.workers()) {
            Task task = worker.task;
            Needs needs = task == null ? null : task.needs;
            if (needs != null && !(needs.tasks.isEmpty() && needs.roomWaits.isEmpty())) {
                setAlarm();
                if (++needs.idleLooks % LOOKS_PER_QUESTION == 0
                        && !needs.standstill.isExplainedBy(needs.watched(), needs.roomWaits.size(), worker.thread)) {
                    needs.idleLooks = 0;
                }
                if (needs.mayBeWaiting()) {
                    waiting.put(worker.slot, needs);
                }
            }
        }
        return waiting;
    }

    /** Whether any of them can be met while the workers in those slots stand still. */
    private boolean canBeMet(Needs needs, Set<Integer> stuck) {
        if (!needs.roomWaits.isEmpty() && dispatcher.canMakeRoomWithout(stuck)) {
            return true;
        }
        // The oldest seldom fails to answer, which spares a copy of them all.
        Need oldest = needs.tasks.first();
        return oldest != null
                && (canEnd(oldest.task, stuck)
                        || needs.tasks.snapshot().stream().anyMatch(need -> canEnd(need.task, stuck)));
    }

    private boolean canEnd(Task task, Set<Integer> stuck) {
        int slot = task.worker != null ? task.worker.slot : task.options.slot();
        return slot == TaskOptions.ANY_SLOT ? stuck.size() < dispatcher.settings.maxSize() : !stuck.contains(slot);
    }

    /** None if it waits only for tasks that are running. */
    private List<Runnable> remedies(Needs needs) {
        List<Runnable> remedies = new ArrayList<>();
        for (AbortController wait : needs.awaitedRoom()) {
            remedies.add(wait::abort);
        }
        for (Need need : needs.tasks.snapshot()) {
            if (need.task.place != null && need.isAwaited()) {
                // An earlier remedy may free a worker, which then takes it.
                remedies.add(() -> dispatcher.stopIfQueued(need.task, refusal()));
            }
        }
        return remedies;
    }

    private RejectedExecutionException refusal() {
        return new RejectedExecutionException(
                "Deadlock in " + dispatcher.settings.name() + ": a task waits for its own"
                        + " pool, and so does each worker that could serve it. Do the inner work in place, or on another pool.");
    }
}

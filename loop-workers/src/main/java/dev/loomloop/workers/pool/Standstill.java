package dev.loomloop.workers.pool;

import dev.loomloop.workers.thread.WorkerThread;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Tells from outside whether a worker could be waiting for nothing but certain tasks, since a wait on a promise or a
 * future cannot be seen. Guarded by the dispatcher's monitor.
 */
final class Standstill {
    /** What a loop's metrics call an awaited future. */
    private static final String FUTURE = "CompletionStage";

    private Set<Task> awaited = Set.of();
    private boolean onlyPoolCanWake;

    /** The tasks that it was certainly waiting for when last explained. With none, the explanation was a guess. */
    Set<Task> awaited() {
        return awaited;
    }

    /** Whether, when last explained, it was asleep with nothing in flight but promises of its pool and waits for room. */
    boolean onlyPoolCanWake() {
        return onlyPoolCanWake;
    }

    /** @param watched tasks that it has given, with something attached to their outcomes */
    boolean isExplainedBy(List<Task> watched, long roomWaits, WorkerThread worker) {
        long futures = watched.stream().filter(SubmittedTask.class::isInstance).count();
        // Code that is running may be between two timers or operations, so its handles say nothing.
        if (!worker.engine().isResting()) {
            onlyPoolCanWake = false;
            // A promise cannot be waited for by blocking.
            Thread thread = worker.engine().runningThread();
            awaited = those(watched, task -> task instanceof SubmittedTask<?> future && future.isJoinedBy(thread));
            return futures > 0 && isParkedForGood(thread);
        }
        Map<String, Integer> handles = worker.loop().metrics().keptAliveBy();
        // An awaited future may be any other.
        onlyPoolCanWake = !handles.containsKey(FUTURE);
        awaited = onlyPoolCanWake ? those(watched, PromisedTask.class::isInstance) : Set.of();
        Map<String, Long> explained =
                Map.of(FUTURE, futures, PromisedTask.KIND, watched.size() - futures, Dispatcher.ROOM, roomWaits);
        return handles.entrySet().stream()
                .allMatch(kind -> kind.getValue() <= explained.getOrDefault(kind.getKey(), 0L));
    }

    private static Set<Task> those(List<Task> tasks, Predicate<Task> test) {
        return tasks.stream().filter(test).collect(Collectors.toSet());
    }

    /** A sleep or a timed wait ends by itself, and a wait for I/O has no blocker. */
    private static boolean isParkedForGood(Thread thread) {
        return thread.getState() == Thread.State.WAITING && LockSupport.getBlocker(thread) != null;
    }
}

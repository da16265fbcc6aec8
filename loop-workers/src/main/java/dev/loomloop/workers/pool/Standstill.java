package dev.loomloop.workers.pool;

import dev.loomloop.core.LoopMetrics;
import dev.loomloop.workers.thread.WorkerThread;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells from outside whether a worker could be waiting for nothing but certain tasks, since a wait on a promise or a
 * future cannot be seen. Guarded by the dispatcher's monitor.
 */
final class Standstill {
    /** What a loop's metrics call an awaited future. */
    private static final String FUTURE = "CompletionStage";

    private @Nullable LoopMetrics lastMetrics;
    private Set<Task> awaited = Set.of();

    /** The tasks that it was certainly waiting for when last explained. With none, the explanation was a guess. */
    Set<Task> awaited() {
        return awaited;
    }

    /** @param watched tasks that it has given, with something attached to their outcomes */
    boolean isExplainedBy(List<Task> watched, WorkerThread worker) {
        LoopMetrics now = worker.loop().metrics();
        LoopMetrics lately = lastMetrics == null ? now : now.since(lastMetrics);
        lastMetrics = now;
        long futures = watched.stream().filter(SubmittedTask.class::isInstance).count();
        if (lately.utilization() >= 0.5) {
            // A promise cannot be waited for by blocking.
            Thread thread = worker.engine().runningThread();
            awaited = those(watched, task -> task instanceof SubmittedTask<?> future && future.isJoinedBy(thread));
            return futures > 0 && isParkedForGood(thread);
        }
        // An awaited future may be any other.
        awaited = now.keptAliveBy().containsKey(FUTURE) ? Set.of() : those(watched, PromisedTask.class::isInstance);
        Map<String, Long> explained = Map.of(FUTURE, futures, PromisedTask.KIND, watched.size() - futures);
        return now.keptAliveBy().entrySet().stream()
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

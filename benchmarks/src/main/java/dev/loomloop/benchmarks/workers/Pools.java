package dev.loomloop.benchmarks.workers;

import static dev.loomloop.api.Async.await;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Resources;
import dev.loomloop.benchmarks.runtimes.Window;
import dev.loomloop.core.EventLoop;
import dev.loomloop.workers.pool.TaskRunner;
import dev.loomloop.workers.pool.WorkerPool;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Tasks on a pool. */
final class Pools {
    private static final int PARTS = 40;
    private static final int STEPS = 2_000_000;
    private static final int ROUNDS = 3;

    private Pools() {}

    static Batch tiny(Resources resources, int inFlight) {
        WorkerPool<?> pool = resources.add(WorkerPool.builder().size(2).build());
        return tasks -> {
            Deferred<Integer> done = Promise.withResolvers();
            new Window(
                            tasks,
                            result -> pool.run(20, n -> n + 22).thenAccept(sum -> result.accept(sum == 42 ? 1 : 0)),
                            done::resolve)
                    .open(inFlight);
            return await(done.promise());
        };
    }

    /** The one worker is held up until all are queued. Every other task has a key, and is aborted there. */
    static int backlog(int tasks) {
        try (WorkerPool<?> pool = WorkerPool.builder().size(1).build()) {
            CompletableFuture<Integer> gate = new CompletableFuture<>();
            var _ = pool.run(gate::join);
            AbortController controller = new AbortController();
            TaskRunner abortable = pool.withSignal(controller.signal());
            List<Promise<Integer>> results = new ArrayList<>();
            for (int i = 0; i < tasks; i++) {
                results.add((i % 2 == 0 ? pool : abortable.withKey(i)).run(() -> 1));
            }
            var outcomes = Promise.allSettled(results);
            controller.abort();
            gate.complete(0);
            return await(outcomes).size();
        }
    }

    /** The best of a few rounds on each pool, taken in turns. */
    static double[] scaling(Resources resources) {
        WorkerPool<?> one = resources.add(WorkerPool.builder().size(1).build());
        WorkerPool<?> two = resources.add(WorkerPool.builder().size(2).build());
        return EventLoop.run(() -> {
            double onOne = Double.MAX_VALUE;
            double onTwo = Double.MAX_VALUE;
            for (int round = 0; round < ROUNDS; round++) {
                onOne = Math.min(onOne, nanosForJob(one));
                onTwo = Math.min(onTwo, nanosForJob(two));
            }
            return new double[] {100 * onTwo / onOne};
        });
    }

    private static double nanosForJob(WorkerPool<?> pool) {
        long start = System.nanoTime();
        List<Promise<Long>> parts = new ArrayList<>();
        for (long seed = 1; seed <= PARTS; seed++) {
            parts.add(pool.run(seed, Pools::scramble));
        }
        await(Promise.all(parts));
        return (double) (System.nanoTime() - start);
    }

    private static long scramble(long seed) {
        long bits = seed;
        for (int i = 0; i < STEPS; i++) {
            bits ^= bits << 13;
            bits ^= bits >>> 7;
            bits ^= bits << 17;
        }
        return bits;
    }
}

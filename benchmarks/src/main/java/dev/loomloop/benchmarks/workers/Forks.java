package dev.loomloop.benchmarks.workers;

import static dev.loomloop.api.Async.await;

import dev.loomloop.workers.parallel.Parallel;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Tiny tasks, forked onto virtual threads in groups. */
final class Forks {
    private static final int GROUP = 100;
    private static final List<Callable<Integer>> TASKS = Collections.nCopies(GROUP, () -> 1);

    private Forks() {}

    static int parallel(int tasks) {
        int sum = 0;
        for (int i = 0; i < tasks; i += GROUP) {
            for (int result : await(Parallel.all(TASKS))) {
                sum += result;
            }
        }
        return sum;
    }

    static int plain(int tasks) throws InterruptedException, ExecutionException {
        int sum = 0;
        for (int i = 0; i < tasks; i += GROUP) {
            try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
                for (Future<Integer> result : threads.invokeAll(TASKS)) {
                    sum += result.get();
                }
            }
        }
        return sum;
    }
}

package dev.loomloop.benchmarks.structure;

import dev.loomloop.api.sync.AsyncMutex;
import dev.loomloop.api.sync.AsyncSemaphore;
import dev.loomloop.api.task.Retrier;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Suite;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Structured work and coordination. Where Node lacks a feature, the script has what its users write instead. */
public final class StructureSuite implements Suite {
    private static final int OPERATIONS = 6_000;

    @Override
    public List<Workload> workloads() {
        return List.of(
                sized("scope-2", "a fork that awaits once, of 2 in a scope", 2, Shapes::forks),
                sized("scope-1000", "a fork that awaits once, of 1,000 in a scope", 1_000, Shapes::forks),
                sized("supervise", "a fork that fails, and its handler, of 100 in a scope", 100, Shapes::supervised),
                sized("first-success", "one of 3 alternatives, of which 2 are aborted", 3, Shapes::alternatives),
                sized("map-list-4", "one of 4 items of a list, all at once", 4, Shapes::mapList),
                sized("map-list", "one of 1,000 items of a list, 16 at a time", 1_000, Shapes::mapList),
                sized("map-stream", "one of 1,000 items of a stream, 16 at a time", 1_000, Shapes::mapStream),
                sized(
                        "map-stream-4",
                        "one of 4 items of a stream, through `mapUnordered`; JavaScript keeps the order",
                        4,
                        Shapes::mapUnordered),
                sized("single-flight", "one of 10 bodies that share a load", 10, Shapes::sharedLoad),
                new Workload("retry", "a call that succeeds at its first attempt", 100_000)
                        .loomloop(OnLoomloop.body(StructureSuite::retries)),
                sized(
                        "retry-failing",
                        "a call that fails twice and pauses 1 ms each time, of 6,000 at once",
                        OPERATIONS,
                        Shapes::failingCalls),
                locks("mutex-free", 1),
                locks("mutex-contended", 50),
                new Workload("semaphore", "take 1 to 4 of 16 permits, await and give them back, by 50 at once", 20_000)
                        .loomloop(OnLoomloop.body(StructureSuite::permits)));
    }

    @Override
    public List<Probe> probes() {
        return List.of(
                new Scaling()
                        .add("forks", Shapes::forks)
                        .add("supervised failures", Shapes::supervised)
                        .add("alternatives", Shapes::alternatives)
                        .add("list items", Shapes::mapList)
                        .add("stream items", Shapes::mapStream)
                        .add("stream items at once", Shapes::mapUnordered)
                        .add("failing items", Shapes::failingItems)
                        .add("loads", Shapes::distinctLoads)
                        .add("callers of one load", Shapes::sharedLoad)
                        .add("retrying calls", Shapes::failingCalls)
                        .add("lock waiters", Shapes::lockQueue)
                        .add("aborted lock waiters", Shapes::abortedQueue)
                        .probe("structure-growth"),
                Slicing.probe());
    }

    private static Workload sized(String name, String description, int size, IntUnaryOperator shape) {
        return new Workload(name, description, OPERATIONS).loomloop(Sized.repeat(size, shape));
    }

    private static int retries(int operations) {
        Retrier retrier = Retrier.attempts(3);
        int completed = 0;
        for (int i = 0; i < operations; i++) {
            completed += retrier.call(Shapes::one);
        }
        return completed;
    }

    private static int permits(int operations) throws Exception {
        AsyncSemaphore semaphore = new AsyncSemaphore(16);
        return OnLoomloop.concurrently(50, share -> {
                    int completed = 0;
                    for (int i = 0; i < share; i++) {
                        try (var _ = semaphore.acquire(1 + i % 4)) {
                            completed += Shapes.one();
                        }
                    }
                    return completed;
                })
                .run(operations);
    }

    private static Workload locks(String name, int bodies) {
        return new Workload(name, "lock, await and unlock, by " + bodies + " at once", 20_000)
                .loomloop(OnLoomloop.prepared(_ -> {
                    AsyncMutex mutex = new AsyncMutex();
                    return OnLoomloop.concurrently(bodies, operations -> {
                        int completed = 0;
                        for (int i = 0; i < operations; i++) {
                            try (var _ = mutex.lock()) {
                                completed += Shapes.one();
                            }
                        }
                        return completed;
                    });
                }));
    }
}

package dev.loomloop.benchmarks.engine;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.compute;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.benchmarks.harness.Peers.ACTIVEJ;
import static dev.loomloop.benchmarks.harness.Peers.CARRIED_FLOOR;
import static dev.loomloop.benchmarks.harness.Peers.VERTX;

import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.OnActiveJ;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import dev.loomloop.benchmarks.runtimes.OnVertx;
import dev.loomloop.benchmarks.runtimes.Window;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** An empty task that leaves the loop, and whose result comes back to it. */
final class Offloads {
    private static final int IN_FLIGHT = 64;
    private static final int OPERATIONS = 25 * IN_FLIGHT;

    private Offloads() {}

    static List<Workload> workloads() {
        Supplier<Promise<Integer>> offload = () -> offload(() -> 1);
        Supplier<Promise<Integer>> compute = () -> compute(() -> 1);
        return List.of(
                withPeers(workload("offload", 1, offload), 1, Executors::newCachedThreadPool),
                withPeers(workload("offload", IN_FLIGHT, offload), IN_FLIGHT, Executors::newCachedThreadPool)
                        .peer(CARRIED_FLOOR, _ -> Offloads::freshThreads),
                withPeers(workload("compute", 1, compute), 1, ForkJoinPool::commonPool),
                withPeers(workload("compute", IN_FLIGHT, compute), IN_FLIGHT, ForkJoinPool::commonPool));
    }

    private static Workload workload(String name, int inFlight, Supplier<Promise<Integer>> task) {
        return new Workload(
                        name + "-" + inFlight,
                        "an empty task off the loop and back, " + inFlight + " in flight",
                        OPERATIONS)
                .loomloop(OnLoomloop.body(operations -> {
                    Deferred<Integer> done = Promise.withResolvers();
                    new Window(operations, next -> task.get().thenAccept(next::accept), done::resolve).open(inFlight);
                    return await(done.promise());
                }));
    }

    /** A platform thread, as the carried loop is, starts a virtual thread for each task and spins for the results. */
    private static int freshThreads(int operations) {
        AtomicInteger ended = new AtomicInteger();
        for (int started = 0; ended.get() < operations; ) {
            if (started < operations && started - ended.get() < IN_FLIGHT) {
                Thread.startVirtualThread(ended::incrementAndGet);
                started++;
            } else {
                Thread.onSpinWait();
            }
        }
        return ended.get();
    }

    /** Vert.x has one worker pool for both kinds of work; ActiveJ leaves the pool to its user. */
    private static Workload withPeers(Workload workload, int inFlight, Supplier<ExecutorService> pools) {
        return workload.peer(
                        VERTX,
                        OnVertx.eventLoop((context, operations, done) -> new Window(
                                        operations,
                                        next -> context.executeBlocking(() -> 1, false)
                                                .onSuccess(next::accept),
                                        done::complete)
                                .open(inFlight)))
                .peer(ACTIVEJ, resources -> {
                    ExecutorService pool = resources.add(pools.get());
                    return OnActiveJ.eventLoop((_, operations, done) -> new Window(
                                            operations,
                                            next -> io.activej.promise.Promise.ofBlocking(pool, () -> 1)
                                                    .whenResult(result -> next.accept(result)),
                                            done::complete)
                                    .open(inFlight))
                            .open(resources);
                });
    }
}

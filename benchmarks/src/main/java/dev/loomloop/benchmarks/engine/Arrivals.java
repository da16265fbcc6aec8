package dev.loomloop.benchmarks.engine;

import static dev.loomloop.benchmarks.harness.Peers.ACTIVEJ;
import static dev.loomloop.benchmarks.harness.Peers.VERTX;

import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.OnActiveJ;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import dev.loomloop.benchmarks.runtimes.OnVertx;
import dev.loomloop.core.EventLoop;
import io.vertx.core.Context;
import io.vertx.core.ThreadingModel;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Work that another thread hands to the loop. */
final class Arrivals {
    private Arrivals() {}

    static List<Workload> workloads() {
        return List.of(
                executing("execute-one-way", "a task from another thread, in a stream", 50_000, Arrivals::oneWay),
                executing(
                        "execute-round-trip",
                        "a task from another thread, which parks until it has run",
                        1_000,
                        Arrivals::roundTrips),
                new Workload(
                                "submit",
                                "another thread submits a body that could await, and parks for its result",
                                1_000)
                        .loomloop(resources -> {
                            EventLoop loop = OnLoomloop.start(resources);
                            return inTurn(() -> loop.submit(() -> 1));
                        })
                        .peer(
                                VERTX,
                                resources -> roundTrips(
                                        OnVertx.start(resources, ThreadingModel.VIRTUAL_THREAD)::runOnContext)));
    }

    private static Workload executing(
            String name, String description, int operations, Function<Consumer<Tally>, Batch> shape) {
        return new Workload(name, description, operations)
                .loomloop(resources -> shape.apply(OnLoomloop.start(resources)::execute))
                .peer(VERTX, resources -> {
                    Context context = OnVertx.start(resources, ThreadingModel.EVENT_LOOP);
                    return shape.apply(context::runOnContext);
                })
                .peer(ACTIVEJ, resources -> shape.apply(OnActiveJ.start(resources)::execute));
    }

    private static Batch oneWay(Consumer<Tally> execute) {
        return operations -> send(operations, execute).get();
    }

    private static Batch roundTrips(Consumer<Tally> execute) {
        return inTurn(() -> send(1, execute));
    }

    private static Future<Integer> send(int tasks, Consumer<Tally> execute) {
        CompletableFuture<Integer> done = new CompletableFuture<>();
        Tally tally = new Tally(tasks, done::complete);
        for (int i = 0; i < tasks; i++) {
            execute.accept(tally);
        }
        return done;
    }

    private static Batch inTurn(Supplier<Future<Integer>> request) {
        return operations -> {
            int count = 0;
            for (int i = 0; i < operations; i++) {
                count += request.get().get();
            }
            return count;
        };
    }
}

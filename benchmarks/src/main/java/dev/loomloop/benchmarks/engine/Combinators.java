package dev.loomloop.benchmarks.engine;

import static dev.loomloop.api.Async.await;

import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** The four combinators, on few inputs and on many. An operation is one input. */
final class Combinators {
    private Combinators() {}

    static List<Workload> workloads() {
        List<Workload> workloads = new ArrayList<>();
        for (int size : new int[] {3, 1_000}) {
            workloads.add(
                    workload("all", size, inputs -> await(Promise.all(inputs)).size()));
            workloads.add(workload(
                    "all-settled",
                    size,
                    inputs -> await(Promise.allSettled(inputs)).size()));
            workloads.add(workload("race", size, inputs -> await(Promise.race(inputs))));
            workloads.add(workload("any", size, inputs -> await(Promise.any(inputs))));
        }
        return workloads;
    }

    /** Each input holds the size, so that a winner also tells how many inputs it stands for. */
    private static Workload workload(String name, int size, ToIntFunction<List<Promise<Integer>>> combine) {
        Integer value = size;
        return new Workload(
                        name + "-" + size, "one of " + size + " fulfilled promises, made, combined and awaited", 60_000)
                .loomloop(OnLoomloop.body(operations -> {
                    int completed = 0;
                    for (int call = 0; call < operations / size; call++) {
                        List<Promise<Integer>> inputs = new ArrayList<>();
                        for (int i = 0; i < size; i++) {
                            inputs.add(Promise.resolve(value));
                        }
                        completed += combine.applyAsInt(inputs);
                    }
                    return completed;
                }));
    }
}

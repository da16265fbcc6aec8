package dev.loomloop.benchmarks.streams;

import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import java.util.List;

/** Generators read with a {@code for} loop. */
final class Generators {
    private Generators() {}

    static List<Workload> workloads() {
        return List.of(
                new Workload("generator-3", "an item from a generator of three", 6_000)
                        .loomloop(OnLoomloop.body(reading(3))),
                new Workload("generator-10000", "an item from a generator of ten thousand", 20_000)
                        .loomloop(OnLoomloop.body(reading(10_000))));
    }

    private static Batch reading(int length) {
        return operations -> {
            int completed = 0;
            for (int i = 0; i < operations / length; i++) {
                for (int value : ones(length)) {
                    completed += value;
                }
            }
            return completed;
        };
    }

    private static AsyncStream<Integer> ones(int length) {
        return AsyncStream.generate(out -> {
            for (int i = 0; i < length; i++) {
                out.emit(1);
            }
        });
    }
}

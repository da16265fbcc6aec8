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
                        .loomloop(OnLoomloop.body(reading(3, 0))),
                new Workload("generator-10000", "an item from a generator of ten thousand", 20_000)
                        .loomloop(OnLoomloop.body(reading(10_000, 0))),
                new Workload(
                                "generator-ahead",
                                "as generator-10000, working 256 ahead, which JavaScript's cannot",
                                200_000)
                        .loomloop(OnLoomloop.body(reading(10_000, 256))));
    }

    private static Batch reading(int length, int ahead) {
        return operations -> {
            int completed = 0;
            for (int i = 0; i < operations / length; i++) {
                for (int value : ones(length, ahead)) {
                    completed += value;
                }
            }
            return completed;
        };
    }

    private static AsyncStream<Integer> ones(int length, int ahead) {
        return AsyncStream.generate(ahead, out -> {
            for (int i = 0; i < length; i++) {
                out.emit(1);
            }
        });
    }
}

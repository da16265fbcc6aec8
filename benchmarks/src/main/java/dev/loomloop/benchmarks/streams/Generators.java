package dev.loomloop.benchmarks.streams;

import static dev.loomloop.api.Async.runScope;

import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.benchmarks.harness.Subject;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.structure.Sized;
import java.util.List;

/** Generators read with a {@code for} loop. */
final class Generators {
    private Generators() {}

    static List<Workload> workloads() {
        return List.of(
                new Workload("generator-3", "an item from a generator of three", 6_000).loomloop(reading(3, 0)),
                new Workload("generator-10000", "an item from a generator of ten thousand", 20_000)
                        .loomloop(reading(10_000, 0)),
                new Workload(
                                "generator-ahead",
                                "as generator-10000, working 256 ahead, which JavaScript's cannot",
                                200_000)
                        .loomloop(reading(10_000, 256)));
    }

    private static Subject reading(int length, int ahead) {
        return Sized.repeat(length, _ -> Sized.sum(ones(length, ahead)));
    }

    static int emitters(int size) {
        return Sized.sum(AsyncStream.generate(out -> runScope(scope -> {
            for (int i = 0; i < size; i++) {
                scope.fork(() -> out.emit(1));
            }
        })));
    }

    static int workingAhead(int size) {
        return Sized.sum(ones(size, size / 2));
    }

    private static AsyncStream<Integer> ones(int length, int ahead) {
        return AsyncStream.generate(ahead, out -> {
            for (int i = 0; i < length; i++) {
                out.emit(1);
            }
        });
    }
}

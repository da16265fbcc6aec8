package dev.loomloop.benchmarks.streams;

import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.structure.Sized;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** A chain of operators over a list, with several classes of function. */
final class Operators {
    private Operators() {}

    static List<Workload> workloads() {
        return List.of(
                workload(4),
                workload(4_000),
                new Workload(
                                "batch",
                                "one of 4,000 items, put in lists of 16 and collected; in JavaScript by a generator",
                                40_000)
                        .loomloop(Sized.repeat(4_000, size -> batches(size, 16))));
    }

    private static Workload workload(int size) {
        List<Integer> items = numbers(size);
        return new Workload(
                        "operators-" + size,
                        "one of that many items, through three `map`s, `filter`, `flatMap` and `take`; in JavaScript a `Readable`",
                        4_000)
                .loomloop(Sized.repeat(size, _ -> chain(items)));
    }

    static int batches(int size, int batchSize) {
        return AsyncStream.from(Collections.nCopies(size, 1)).batch(batchSize).toList().stream()
                .mapToInt(List::size)
                .sum();
    }

    static int chain(int size) {
        return chain(numbers(size));
    }

    private static List<Integer> numbers(int size) {
        return IntStream.range(0, size).boxed().toList();
    }

    /** The filter drops every other item, and each that is left becomes two. */
    private static int chain(List<Integer> items) {
        return Sized.sum(AsyncStream.from(items)
                .map(n -> n * 3)
                .filter(n -> n % 2 == 0)
                .map(n -> n + 1)
                .flatMap(n -> List.of(n, -n))
                .take(items.size())
                .map(n -> n & 1));
    }
}

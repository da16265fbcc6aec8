package dev.loomloop.benchmarks.streams;

import dev.loomloop.benchmarks.harness.Suite;
import dev.loomloop.benchmarks.harness.Workload;
import java.util.List;
import java.util.stream.Stream;

/** Events, streams, channels and callback adapters, each beside the peers that have it. */
public final class StreamsSuite implements Suite {
    @Override
    public List<Workload> workloads() {
        return Stream.of(Events.workloads(), Generators.workloads(), Queues.workloads())
                .flatMap(List::stream)
                .toList();
    }
}

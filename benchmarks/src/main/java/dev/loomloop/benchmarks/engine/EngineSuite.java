package dev.loomloop.benchmarks.engine;

import dev.loomloop.benchmarks.harness.Suite;
import dev.loomloop.benchmarks.harness.Workload;
import java.util.List;
import java.util.stream.Stream;

/** The engine's other features, each beside the peers that have it. */
public final class EngineSuite implements Suite {
    @Override
    public List<Workload> workloads() {
        return Stream.of(Reactions.workloads(), Combinators.workloads(), Arrivals.workloads(), Offloads.workloads())
                .flatMap(List::stream)
                .toList();
    }
}

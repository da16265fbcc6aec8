package dev.loomloop.benchmarks.streams;

import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Suite;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.structure.Scaling;
import java.util.List;
import java.util.stream.Stream;

/** Events, streams, channels and callback adapters, each beside the peers that have it. */
public final class StreamsSuite implements Suite {
    @Override
    public List<Workload> workloads() {
        return Stream.of(
                        Events.workloads(),
                        Adapters.workloads(),
                        Operators.workloads(),
                        Generators.workloads(),
                        Queues.workloads())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public List<Probe> probes() {
        return List.of(new Scaling()
                .add("listeners added and removed", Events::churn)
                .add("events of one emitter", Events::keys)
                .add("waiters for one event", Events::waiters)
                .add("streams of one event", Events::openStreams)
                .add("emitters of one generator", Generators::emitters)
                .add("senders and receivers", size -> Queues.amongMany(size, 1))
                .probe("streams-growth"));
    }
}

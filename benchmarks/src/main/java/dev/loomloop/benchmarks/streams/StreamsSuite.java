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
                .add("cancelled calls", Adapters::cancelled)
                .add("items through operators", Operators::chain)
                .add("items of one batch", size -> Operators.batches(size, size))
                .add("emitters of one generator", Generators::emitters)
                .add("items emitted ahead", Generators::workingAhead)
                .add("items in a channel", Queues::drained)
                .add("items in an overflowing buffer", size -> Queues.overflowing(size, size))
                .add("blocked pushers", Queues::blockedPushers)
                .add("senders and receivers", size -> Queues.amongMany(size, 1))
                .probe("streams-growth"));
    }
}

package dev.loomloop.benchmarks.workers;

import static dev.loomloop.benchmarks.harness.Peers.ACTIVEJ;
import static dev.loomloop.benchmarks.harness.Peers.BUN;
import static dev.loomloop.benchmarks.harness.Peers.NODE;
import static dev.loomloop.benchmarks.harness.Peers.VERTX;
import static dev.loomloop.benchmarks.harness.Target.atMost;
import static dev.loomloop.benchmarks.harness.Target.faster;
import static dev.loomloop.benchmarks.runtimes.OnLoomloop.body;
import static dev.loomloop.benchmarks.runtimes.OnLoomloop.prepared;

import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Suite;
import dev.loomloop.benchmarks.harness.Workload;
import java.util.List;

/** Workers, their messages and pools of them. */
public final class WorkersSuite implements Suite {
    @Override
    public List<Workload> workloads() {
        return List.of(
                new Workload("worker-start", "start a worker, get one message, and see it exit", 10)
                        .loomloop(body(Messages::starts))
                        .targets(faster(20, NODE, BUN)),
                new Workload(
                                "message-round-trip",
                                "a three-field record to another loop and back; Vert.x and ActiveJ clone nothing",
                                2_000)
                        .loomloop(prepared(Messages::roundTrips))
                        .peer(VERTX, Messages.onVertx(Messages::peerRoundTrips))
                        .peer(ACTIVEJ, Messages.onActiveJ(Messages::peerRoundTrips))
                        .carried(faster(5, NODE, BUN, VERTX, ACTIVEJ))
                        .portable(faster(2, NODE, BUN, VERTX, ACTIVEJ)),
                new Workload("message-stream", "one of a run of such records, one way", 50_000)
                        .loomloop(prepared(Messages::listened))
                        .peer(VERTX, Messages.onVertx(Messages::peerStream))
                        .peer(ACTIVEJ, Messages.onActiveJ(Messages::peerStream))
                        .targets(faster(1, NODE, BUN, VERTX, ACTIVEJ)),
                new Workload("message-iterate", "message-stream, read by a `for` loop", 50_000)
                        .loomloop(prepared(Messages::iterated)),
                new Workload("clone-small", "clone a new record that holds an array and a list of three", 10_000)
                        .loomloop(_ -> Clones::small),
                new Workload("clone-tree", "clone a tree of 1,000 records, each with a list of children", 20)
                        .loomloop(_ -> Clones.tree(1_000))
                        .targets(faster(5, NODE)),
                new Workload("clone-large", "clone such a tree of 100,000, for each of its nodes", 100_000)
                        .loomloop(_ -> Clones.perNode(100_000)),
                new Workload(
                                "pool-tiny",
                                "a tiny task on a pool of two, 1,000 in flight; Node and Bun use Piscina",
                                5_000)
                        .loomloop(prepared(resources -> Pools.tiny(resources, 1_000)))
                        .targets(faster(5, NODE)),
                new Workload("pool-serial", "the same, one in flight", 1_000)
                        .loomloop(prepared(resources -> Pools.tiny(resources, 1)))
                        .targets(faster(5, NODE)));
    }

    @Override
    public List<Probe> probes() {
        return List.of(
                new Probe("pool-scaling", "a CPU-bound job on a pool of two, beside a pool of one; 55.5% is 1.8x")
                        .figure("time on two workers", "% of one", atMost(55.5))
                        .loomloop(Pools::scaling));
    }
}

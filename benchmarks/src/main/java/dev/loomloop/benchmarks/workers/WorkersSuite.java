package dev.loomloop.benchmarks.workers;

import static dev.loomloop.benchmarks.harness.Peers.ACTIVEJ;
import static dev.loomloop.benchmarks.harness.Peers.BUN;
import static dev.loomloop.benchmarks.harness.Peers.FLOOR;
import static dev.loomloop.benchmarks.harness.Peers.NODE;
import static dev.loomloop.benchmarks.harness.Peers.PLAIN_JAVA;
import static dev.loomloop.benchmarks.harness.Peers.VERTX;
import static dev.loomloop.benchmarks.harness.Target.atMost;
import static dev.loomloop.benchmarks.harness.Target.faster;
import static dev.loomloop.benchmarks.runtimes.OnLoomloop.body;
import static dev.loomloop.benchmarks.runtimes.OnLoomloop.prepared;

import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Suite;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.structure.Scaling;
import java.util.List;

/** Workers, their messages, the memory that they share, and pools of them. */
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
                        .loomloop(_ -> Clones.fresh(Samples::order)),
                new Workload("clone-tree", "clone a tree of 1,000 records, each with a list of children", 20)
                        .loomloop(_ -> Clones.repeated(Samples.tree(1_000), 1))
                        .targets(faster(5, NODE)),
                new Workload("clone-large", "clone such a tree of 100,000, for each of its nodes", 100_000)
                        .loomloop(_ -> Clones.repeated(Samples.tree(100_000), 100_000))
                        .peer(FLOOR, _ -> Clones.treeFloor(100_000)),
                new Workload(
                                "clone-records",
                                "make and clone an invoice of 46 objects, with five classes of record",
                                500)
                        .loomloop(_ -> Clones.fresh(Samples::invoice)),
                new Workload(
                                "clone-maps",
                                "clone parsed JSON, for each of 1,000 rows of two maps and a list; Node and Bun have plain objects",
                                10_000)
                        .loomloop(_ -> Clones.repeated(Samples.document(1_000), 1_000))
                        .peer(FLOOR, _ -> Clones.documentFloor(1_000)),
                new Workload(
                                "clone-cycles",
                                "clone a tree of 1,000 that link back to their parents, for each node",
                                10_000)
                        .loomloop(_ -> Clones.repeated(Samples.cycles(1_000), 1_000)),
                new Workload(
                                "clone-chain",
                                "clone a chain of 1,000 records that each hold an array, for each link",
                                10_000)
                        .loomloop(_ -> Clones.repeated(Samples.chain(1_000), 1_000)),
                new Workload("clone-arrays", "clone arrays of 100,000 numbers and strings, for each pair", 100_000)
                        .loomloop(_ -> Clones.repeated(Samples.columns(100_000), 100_000)),
                new Workload("transfer-buffer", "move a buffer of 1 MiB to a worker and back", 1_000)
                        .loomloop(prepared(Channels::bufferTrips)),
                new Workload("transfer-port", "make a channel, move a port to a worker, and get a reply on it", 500)
                        .loomloop(prepared(Channels::replyPorts)),
                new Workload(
                                "broadcast",
                                "one delivery of a three-field record, to one of ten members on one loop",
                                10_000)
                        .loomloop(body(deliveries -> Channels.broadcast(10, deliveries / 10))),
                new Workload(
                                "typed-arrays",
                                "write and read an element in each of three views, two of them shared",
                                100_000)
                        .loomloop(_ -> new SharedMemory.Views()),
                new Workload("atomics", "one of store, add, compareExchange, or and load, uncontended", 100_000)
                        .loomloop(_ -> SharedMemory::atomics),
                new Workload("atomics-wait", "pass a turn to a worker and back, by wait and notify", 1_000)
                        .loomloop(prepared(SharedMemory::turns)),
                new Workload(
                                "atomics-wait-async",
                                "one of 1,000 calls of waitAsync, and the notify that ends it",
                                1_000)
                        .loomloop(body(SharedMemory::asyncWaits)),
                new Workload(
                                "parallel-all",
                                "one of 100 tiny tasks of Parallel.all; plain Java has no loop, and uses invokeAll",
                                2_000)
                        .withJvmArguments("--enable-preview")
                        .loomloop(body(Forks::parallel))
                        .peer(PLAIN_JAVA, _ -> Forks::plain),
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
                        .loomloop(Pools::scaling),
                new Scaling()
                        .add("rows of a clone", size -> size * Clones.copy(Samples.document(size)))
                        .add("cycles of a clone", size -> size * Clones.copy(Samples.cycles(size)))
                        .add("depth of a clone", size -> size * Clones.copy(Samples.chain(size)))
                        .add("entries of a transfer list", Channels::transferList)
                        .add("listeners of a port", Channels::listeners)
                        .add("senders and receivers of a port", Channels::crowd)
                        .add("members of a broadcast", size -> Channels.broadcast(size, 1))
                        .add("waits on a shared buffer", SharedMemory::asyncWaits)
                        .add("queued tasks, half of them aborted", Pools::backlog)
                        .probe("workers-growth"));
    }
}

package dev.loomloop.benchmarks.core;

import static dev.loomloop.benchmarks.harness.Peers.ACTIVEJ;
import static dev.loomloop.benchmarks.harness.Peers.BUN;
import static dev.loomloop.benchmarks.harness.Peers.CARRIED_FLOOR;
import static dev.loomloop.benchmarks.harness.Peers.FLOOR;
import static dev.loomloop.benchmarks.harness.Peers.NODE;
import static dev.loomloop.benchmarks.harness.Peers.VERTX;
import static dev.loomloop.benchmarks.harness.Target.faster;
import static dev.loomloop.benchmarks.harness.Target.within;
import static dev.loomloop.benchmarks.runtimes.OnLoomloop.body;
import static dev.loomloop.benchmarks.runtimes.OnLoomloop.concurrently;

import dev.loomloop.api.Async;
import dev.loomloop.benchmarks.harness.Suite;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.Chains;
import dev.loomloop.benchmarks.runtimes.OnActiveJ;
import dev.loomloop.benchmarks.runtimes.OnVertx;
import dev.loomloop.benchmarks.runtimes.Relay;
import io.activej.eventloop.Eventloop;
import java.util.List;

/** The paths that every program takes. */
public final class CoreSuite implements Suite {
    @Override
    public List<Workload> workloads() {
        return List.of(
                new Workload(
                                "then-chain",
                                "one link of a chain of 1,000 `then`; Vert.x and ActiveJ run links inline",
                                100_000)
                        .loomloop(Chains.onLoomloop(tail -> tail.then(value -> value + 1)))
                        .peer(VERTX, Chains.onVertx(tail -> tail.map(value -> value + 1)))
                        .peer(ACTIVEJ, Chains.onActiveJ(tail -> tail.map(value -> value + 1)))
                        .peer(FLOOR, CallbackFloors.chains())
                        .carried(faster(2, NODE, BUN, VERTX))
                        .portable(faster(1.5, NODE, BUN, VERTX)),
                new Workload("next-tick", "a tick that queues the next", 500_000)
                        .loomloop(Relay.onLoomloop(Async::nextTick))
                        .peer(ACTIVEJ, Relay.onActiveJ(Eventloop::post))
                        .peer(FLOOR, CallbackFloors.ticks())
                        .carried(faster(1, NODE, BUN, ACTIVEJ))
                        .portable(faster(2, NODE)),
                new Workload("immediate", "an immediate that queues the next, so one turn of the loop", 50_000)
                        .loomloop(Relay.onLoomloop(Async::setImmediate))
                        .peer(VERTX, Relay.onVertx())
                        .peer(ACTIVEJ, Relay.onActiveJ(Eventloop::postNext))
                        .targets(faster(2, NODE, BUN, VERTX, ACTIVEJ)),
                new Workload(
                                "timer-cancel",
                                "set one timer and cancel one, with 10,000 live and 16 durations; ActiveJ caches its clock",
                                100_000)
                        .loomloop(body(TimerChurn::loomloop))
                        .peer(VERTX, OnVertx.eventLoop(TimerChurn::vertx))
                        .peer(ACTIVEJ, OnActiveJ.eventLoop(TimerChurn::activeJ))
                        .peer(FLOOR, _ -> TimerChurn::floor)
                        .targets(faster(2, NODE, BUN, VERTX)),
                new Workload("await-alone", "one body awaits a settled promise", 1_000_000)
                        .loomloop(body(Awaits::settled))
                        .targets(faster(2, NODE, BUN)),
                new Workload("await-interleaved", "1,000 bodies each await a settled promise, 100 times", 100_000)
                        .loomloop(body(concurrently(Awaits.BODIES, Awaits::settled)))
                        .peer(FLOOR, _ -> SwitchFloors::parkedRing)
                        .peer(CARRIED_FLOOR, _ -> SwitchFloors.carriedRing(1))
                        .carried(within(4, NODE))
                        .portable(within(16, NODE)),
                new Workload("await-immediate", "1,000 bodies each await an immediate, 50 times", 50_000)
                        .loomloop(body(concurrently(Awaits.BODIES, Awaits::immediates)))
                        .peer(VERTX, OnVertx.virtualThreads(Awaits::vertxImmediates))
                        .peer(CARRIED_FLOOR, _ -> SwitchFloors.carriedRing(2))
                        .carried(faster(10, VERTX), within(1.5, NODE))
                        .portable(faster(3, VERTX)),
                new Workload("async-call", "start a body that awaits once, and await it", 10_000)
                        .loomloop(body(Awaits::calls))
                        .peer(CARRIED_FLOOR, _ -> SwitchFloors.carriedCalls())
                        .carried(within(7, NODE))
                        .portable(within(32, NODE)));
    }
}

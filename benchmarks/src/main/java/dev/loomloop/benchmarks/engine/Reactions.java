package dev.loomloop.benchmarks.engine;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.benchmarks.runtimes.OnLoomloop.body;

import dev.loomloop.api.Async;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.Chains;
import dev.loomloop.benchmarks.runtimes.Relay;
import java.util.List;

/** Callbacks and failures within one loop. */
final class Reactions {
    private Reactions() {}

    static List<Workload> workloads() {
        return List.of(
                new Workload("queue-microtask", "a microtask that queues the next", 200_000)
                        .loomloop(Relay.onLoomloop(Async::queueMicrotask)),
                new Workload("then-compose", "one link of a chain of 1,000 `thenCompose`", 100_000)
                        .loomloop(Chains.onLoomloop(tail -> tail.thenCompose(value -> Promise.resolve(value + 1)))),
                new Workload("reject-recover", "reject with an existing error, recover, and await", 20_000)
                        .loomloop(body(Reactions::recoveries)),
                new Workload("await-failure", "await a promise rejected with an existing error, and catch", 10_000)
                        .loomloop(body(Reactions::failingAwaits)),
                new Workload("timer-fire", "set and fire one of 200,000 timers of 1 ms", 200_000)
                        .loomloop(body(Reactions::firingTimers)));
    }

    private static int recoveries(int operations) {
        ArithmeticException failure = new ArithmeticException("expected");
        int count = 0;
        for (int i = 0; i < operations; i++) {
            count += await(Promise.<Integer>reject(failure).recover(_ -> 1));
        }
        return count;
    }

    private static int failingAwaits(int operations) {
        ArithmeticException failure = new ArithmeticException("expected");
        int count = 0;
        for (int i = 0; i < operations; i++) {
            try {
                await(Promise.<Integer>reject(failure));
            } catch (ArithmeticException expected) {
                count++;
            }
        }
        return count;
    }

    private static int firingTimers(int operations) {
        Deferred<Integer> done = Promise.withResolvers();
        Tally tally = new Tally(operations, done::resolve);
        for (int i = 0; i < operations; i++) {
            setTimeout(tally, 1);
        }
        return await(done.promise());
    }
}

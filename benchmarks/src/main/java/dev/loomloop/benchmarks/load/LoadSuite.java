package dev.loomloop.benchmarks.load;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.benchmarks.harness.Target.atMost;
import static dev.loomloop.benchmarks.runtimes.OnLoomloop.body;
import static dev.loomloop.benchmarks.runtimes.OnLoomloop.concurrently;

import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.api.TimerHandle;
import dev.loomloop.benchmarks.core.Awaits;
import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Peers;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Subject;
import dev.loomloop.benchmarks.harness.Suite;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.TraceRecorder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** What a loop costs when it is very full, new, idle, watched or short of cores. */
public final class LoadSuite implements Suite {
    private static final long FAR_MILLIS = 600_000;

    @Override
    public List<Workload> workloads() {
        Batch awaitImmediate = concurrently(Awaits.BODIES, Awaits::immediates);
        return List.of(
                new Workload("eight-loops", "await-immediate on eight loops at once, sharing the cores", 8 * 20_000)
                        .loomloop(onLoops(8, awaitImmediate)),
                new Workload("one-carrier", "await-immediate when the JDK has one carrier thread", 50_000)
                        .loomloop(body(awaitImmediate))
                        .withJvmArguments("-Djdk.virtualThreadScheduler.parallelism=1"),
                diagnosed("timing", awaitImmediate, builder -> builder.timing(true)),
                diagnosed("trace", awaitImmediate, builder -> builder.trace(new TraceRecorder())),
                diagnosed("asyncStackTraces", awaitImmediate, builder -> builder.asyncStackTraces(true)));
    }

    private static Workload diagnosed(String option, Batch batch, UnaryOperator<EventLoop.Builder> turnOn) {
        return new Workload("with-" + option, "await-immediate with the `" + option + "` option", 10_000)
                .loomloop(resources -> {
                    EventLoop loop =
                            resources.add(turnOn.apply(EventLoop.builder()).start());
                    return operations -> OnLoomloop.call(loop, () -> batch.run(operations));
                });
    }

    @Override
    public List<Probe> probes() {
        return List.of(
                Growth.probe(
                        "million-promises",
                        "pending promises, each with a `then` and the promise that it returns",
                        64,
                        64,
                        _ -> pending(promise -> promise.then(value -> value)).promise(),
                        _ -> {}),
                Growth.probe(
                        "million-timers",
                        "timers of one duration, set and then cancelled",
                        96,
                        56,
                        _ -> setTimeout(() -> {}, FAR_MILLIS),
                        TimerHandle::cancel),
                Growth.probe(
                        "million-durations",
                        "timers of distinct, shuffled durations, set and then cancelled",
                        96,
                        56,
                        i -> setTimeout(() -> {}, FAR_MILLIS + i * 7_919L % 1_000_003),
                        TimerHandle::cancel),
                Growth.probe(
                        "million-bodies",
                        "bodies, each waiting for a promise of its own",
                        2_048,
                        1_000,
                        _ -> pending(promise -> async(() -> await(promise))),
                        deferred -> deferred.resolve(1)),
                new Probe(
                                "start-up",
                                "from launching a process to its first callback's output; the floor prints from a virtual thread")
                        .figure("first callback", "ms")
                        .loomloop(_ -> StartUp.millis(StartUp.FirstCallback.class))
                        .peer(Peers.FLOOR, _ -> StartUp.millis(StartUp.Bare.class)),
                new Probe(
                                "idle",
                                "CPU time while waiting for a timer: of every Java thread, and of Node's or Bun's process")
                        .figure("CPU", "µs/s", atMost(1_000))
                        .loomloop(Waiting::idleCpu),
                new Probe("timer-lateness", "600 timers of 1 to 3 ms, one at a time; below zero is early")
                        .figure("p50", "µs")
                        .figure("p99", "µs")
                        .loomloop(Waiting::lateness));
    }

    private static Deferred<Integer> pending(Consumer<Promise<Integer>> use) {
        Deferred<Integer> deferred = Promise.withResolvers();
        use.accept(deferred.promise());
        return deferred;
    }

    private static Subject onLoops(int count, Batch batch) {
        return resources -> {
            List<EventLoop> loops = new ArrayList<>();
            while (loops.size() < count) {
                loops.add(OnLoomloop.start(resources));
            }
            return operations -> {
                List<Future<Integer>> shares = new ArrayList<>();
                for (EventLoop loop : loops) {
                    shares.add(loop.submit(() -> batch.run(operations / count)));
                }
                int completed = 0;
                for (Future<Integer> share : shares) {
                    completed += share.get();
                }
                return completed;
            };
        };
    }
}

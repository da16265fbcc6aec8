package dev.loomloop.benchmarks.cancellation;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.benchmarks.structure.Sized.bodies;
import static java.time.Duration.ofMillis;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Action;
import dev.loomloop.api.Async;
import dev.loomloop.api.AsyncLocal;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Suite;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import dev.loomloop.benchmarks.structure.Scaling;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/** What it costs to be able to stop, and to carry a context. */
public final class CancellationSuite implements Suite {
    private static final Duration FAR = Duration.ofMinutes(10);
    private static final int SLEEPERS = 5_000;

    @SuppressWarnings("StaticAssignmentOfThrowable") // The stack trace is not what is measured.
    private static final Exception REASON = new Exception("expected");

    private static final AsyncLocal<Integer> LOCAL = new AsyncLocal<>();

    @Override
    public List<Workload> workloads() {
        return List.of(
                workload(
                        "with-timeout",
                        "a timeout that does not fire, around one await",
                        20_000,
                        repeat(() -> withTimeout(FAR, CancellationSuite::one))),
                workload(
                        "sleep",
                        "a sleep of 1 ms, by one of 5,000 bodies",
                        4 * SLEEPERS,
                        OnLoomloop.concurrently(SLEEPERS, repeat(CancellationSuite::nap))),
                workload("blocking", "an empty blocking call, one at a time", 1_000, repeat(() -> blocking(() -> 1))),
                workload("abort", "a new controller with one listener, aborted", 20_000, repeat(() -> listeners(1))),
                workload(
                        "abort-any",
                        "a signal derived from a long-lived and a new one, listened to and dropped",
                        20_000,
                        CancellationSuite::derivedSignals),
                workload(
                        "local-unused",
                        "a read of a local that is never set, and a microtask",
                        50_000,
                        n -> hops(n, 0)),
                workload(
                        "local-used",
                        "a read of a local that is set, and a microtask",
                        50_000,
                        n -> LOCAL.run(1, () -> hops(n, 1))),
                workload(
                        "local-run",
                        "a local set, and read after one await",
                        50_000,
                        repeat(() -> LOCAL.run(1, () -> one() * local()))));
    }

    @Override
    public List<Probe> probes() {
        return List.of(new Scaling()
                .add("listeners", CancellationSuite::listeners)
                .add("derived signals", CancellationSuite::fanOut)
                .add("timeouts that fire", size -> bodies(size, CancellationSuite::timeOut))
                .add("timeouts on a stuck chain", CancellationSuite::stuckChain)
                .add("blocking calls", size -> bodies(size, () -> blocking(() -> 1)))
                .add("contexts", size -> bodies(size, () -> LOCAL.run(1, () -> one() * local())))
                .probe("cancellation-growth"));
    }

    private static Workload workload(String name, String description, int operations, Batch batch) {
        return new Workload(name, description, operations).loomloop(OnLoomloop.body(batch));
    }

    private static Batch repeat(Callable<Integer> operation) {
        return operations -> {
            int completed = 0;
            for (int i = 0; i < operations; i++) {
                completed += operation.call();
            }
            return completed;
        };
    }

    private static int one() {
        return await(Promise.resolve(1));
    }

    private static int nap() {
        sleep(1);
        return 1;
    }

    private static int timeOut() {
        try {
            withTimeout(ofMillis(1), () -> sleep(FAR));
            return 0;
        } catch (DeadlineException _) {
            return 1;
        }
    }

    /** Each caller adds a link to one chain that never settles, and gives up on it. */
    private static int stuckChain(int callers) {
        Promise<Integer> tail = Promise.<Integer>withResolvers().promise();
        int gaveUp = 0;
        for (int i = 0; i < callers; i++) {
            Promise<Integer> link = tail.then(value -> value);
            tail = link;
            AbortController controller = new AbortController();
            Async.queueMicrotask(() -> controller.abort(REASON));
            try {
                Async.withSignal(controller.signal(), () -> await(link));
            } catch (AbortException _) {
                gaveUp++;
            }
        }
        return gaveUp;
    }

    private static int listeners(int count) {
        AbortController controller = new AbortController();
        int[] heard = {0};
        for (int i = 0; i < count; i++) {
            controller.signal().onAbort(_ -> heard[0]++);
        }
        controller.abort(REASON);
        return heard[0];
    }

    private static int fanOut(int count) {
        AbortController controller = new AbortController();
        int[] heard = {0};
        for (int i = 0; i < count; i++) {
            AbortSignal.any(controller.signal()).onAbort(_ -> heard[0]++);
        }
        controller.abort(REASON);
        return heard[0];
    }

    private static int derivedSignals(int operations) {
        AbortSignal longLived = new AbortController().signal();
        int completed = 0;
        for (int i = 0; i < operations; i++) {
            AbortSignal derived = AbortSignal.any(longLived, new AbortController().signal());
            derived.onAbort(_ -> {}).close();
            completed += derived.isAborted() ? 0 : 1;
        }
        return completed;
    }

    private static int local() {
        Integer value = LOCAL.get();
        return value == null ? 0 : value;
    }

    /** A chain of microtasks, which counts those that see the expected value. */
    private static int hops(int operations, int expected) {
        Deferred<Integer> done = Promise.withResolvers();
        Async.queueMicrotask(new Action() {
            private int ran;
            private int right;

            @Override
            public void run() {
                right += local() == expected ? 1 : 0;
                if (++ran < operations) {
                    Async.queueMicrotask(this);
                } else {
                    done.resolve(right);
                }
            }
        });
        return await(done.promise());
    }
}

package dev.loomloop.benchmarks.streams;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.callbacks.Callbacks.awaitCancellable;
import static dev.loomloop.api.callbacks.Callbacks.callbackify;
import static dev.loomloop.api.callbacks.Callbacks.promisify;

import dev.loomloop.api.Callback;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** From callbacks to promises, and back. */
final class Adapters {
    private Adapters() {}

    static List<Workload> workloads() {
        return List.of(
                new Workload("from-callback", "a promisified call that calls back in a tick, awaited", 20_000)
                        .loomloop(OnLoomloop.body(Adapters::promisified)),
                new Workload("from-cancellable", "the same with a cancel hook, which an abort would run", 20_000)
                        .loomloop(OnLoomloop.body(Adapters::cancellable)),
                new Workload("callbackify", "a call of a callbackified body, whose callback makes the next", 10_000)
                        .loomloop(OnLoomloop.body(Adapters::callbackified)));
    }

    private static void echo(Integer value, Callback<Integer> done) {
        nextTick(() -> done.done(null, value));
    }

    private static int promisified(int operations) {
        Function<Integer, Promise<Integer>> echo = promisify(Adapters::echo);
        int completed = 0;
        for (int i = 0; i < operations; i++) {
            completed += await(echo.apply(1));
        }
        return completed;
    }

    private static int cancellable(int operations) {
        int completed = 0;
        for (int i = 0; i < operations; i++) {
            completed += awaitCancellable((Callback<Integer> done) -> {
                echo(1, done);
                return () -> {};
            });
        }
        return completed;
    }

    private static int callbackified(int operations) {
        BiConsumer<Integer, Callback<Integer>> increment = callbackify((Integer count) -> count + 1);
        Deferred<Integer> done = Promise.withResolvers();
        increment.accept(0, new Callback<>() {
            @Override
            public void done(Throwable error, Integer count) {
                if (error == null && count < operations) {
                    increment.accept(count, this);
                } else {
                    done.asCallback().done(error, count);
                }
            }
        });
        return await(done.promise());
    }
}

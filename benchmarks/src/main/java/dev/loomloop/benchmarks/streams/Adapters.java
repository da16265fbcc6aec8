package dev.loomloop.benchmarks.streams;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.callbacks.Callbacks.awaitCancellable;
import static dev.loomloop.api.callbacks.Callbacks.callbackify;
import static dev.loomloop.api.callbacks.Callbacks.promisify;
import static dev.loomloop.api.callbacks.Callbacks.promisifyHandler;
import static dev.loomloop.api.callbacks.Callbacks.promisifyPair;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.Callback;
import dev.loomloop.api.Promise;
import dev.loomloop.api.callbacks.Callbacks;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** From callbacks to promises, and back. */
final class Adapters {
    private Adapters() {}

    static List<Workload> workloads() {
        return List.of(
                new Workload("from-callback", "a promisified call that calls back in a tick, awaited", 20_000)
                        .loomloop(OnLoomloop.body(Adapters::promisified)),
                new Workload(
                                "from-callback-forms",
                                "the same with a pair of callbacks and a `CompletionHandler` in turn",
                                20_000)
                        .loomloop(OnLoomloop.body(Adapters::otherForms)),
                new Workload("from-cancellable", "`from-callback` with a cancel hook, which an abort would run", 20_000)
                        .loomloop(OnLoomloop.body(Adapters::cancellable)),
                new Workload("callbackify", "a call of a callbackified body, whose callback makes the next", 10_000)
                        .loomloop(OnLoomloop.body(Adapters::callbackified)));
    }

    private static void echo(Integer value, Callback<Integer> done) {
        nextTick(() -> done.done(null, value));
    }

    private static int promisified(int operations) {
        return inTurn(List.of(promisify(Adapters::echo)), operations);
    }

    private static int otherForms(int operations) {
        Function<Integer, Promise<Integer>> pair =
                promisifyPair((value, onValue, _) -> nextTick(() -> onValue.accept(value)));
        Function<Integer, Promise<Integer>> handler =
                promisifyHandler((value, _, done) -> nextTick(() -> done.completed(value, null)));
        return inTurn(List.of(pair, handler), operations);
    }

    private static int inTurn(List<Function<Integer, Promise<Integer>>> echoes, int operations) {
        int completed = 0;
        for (int i = 0; i < operations; i++) {
            completed += await(echoes.get(i % echoes.size()).apply(1));
        }
        return completed;
    }

    /** The calls share one signal, whose abort runs every hook. */
    static int cancelled(int size) {
        AbortController controller = new AbortController();
        int[] hooksRun = {0};
        List<Promise<Integer>> calls = Stream.generate(
                        () -> Callbacks.<Integer>fromCancellable(_ -> () -> hooksRun[0]++, controller.signal()))
                .limit(size)
                .toList();
        controller.abort();
        await(Promise.allSettled(calls));
        return hooksRun[0];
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
        return await(Promise.<Integer>fromCallback(done -> countUp(increment, 0, operations, done)));
    }

    private static void countUp(
            BiConsumer<Integer, Callback<Integer>> increment, int from, int to, Callback<Integer> done) {
        increment.accept(from, (error, count) -> {
            if (count != null && count < to) {
                countUp(increment, count, to, done);
            } else {
                done.done(error, count);
            }
        });
    }
}

package dev.loomloop.benchmarks.runtimes;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.queueMicrotask;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.sleep;

import dev.loomloop.api.Action;
import dev.loomloop.api.Fn;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Peers;
import dev.loomloop.benchmarks.harness.Resources;
import dev.loomloop.benchmarks.harness.Subject;
import io.activej.common.function.FunctionEx;
import io.activej.eventloop.Eventloop;
import io.activej.promise.SettablePromise;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Passes several classes of callback through a runtime before it is measured, as an application
 * does. HotSpot inlines a call that has seen one or two classes, which flatters a lone workload.
 */
public final class Pollution {
    // Together, enough calls for the profiling tier to be reached and to fill its counters.
    private static final int BATCHES = 60;
    private static final int CALLS = 400;
    private static final int CLASSES = 4;

    private static volatile boolean applied;

    private Pollution() {}

    /** For a subject with call sites of its own: passes each callback through them, if this JVM is being polluted. */
    public static <T> void pass(List<T> callbacks, Consumer<T> through) {
        for (int i = 0; applied && i < BATCHES * CALLS; i++) {
            through.accept(callbacks.get(i % callbacks.size()));
        }
    }

    /** Pollutes the named runtime. A peer with no scheduler of its own is left as it is. */
    public static void apply(String runtime) throws Exception {
        applied = true;
        Subject subject = switch (runtime) {
            case Peers.LOOMLOOP -> OnLoomloop.body(Pollution::loomloop);
            case Peers.VERTX -> OnVertx.eventLoop(Pollution::vertx);
            case Peers.ACTIVEJ -> OnActiveJ.eventLoop(Pollution::activeJ);
            default -> _ -> calls -> calls;
        };
        Resources resources = new Resources();
        Batch batch = subject.open(resources);
        for (int i = 0; i < BATCHES; i++) {
            batch.run(CALLS);
        }
        resources.closeAll();
    }

    private static List<Runnable> tasks() {
        return List.of(() -> {}, () -> {}, () -> {}, () -> {});
    }

    private static <T> List<Handler<T>> handlers() {
        return List.of(_ -> {}, _ -> {}, _ -> {}, _ -> {});
    }

    private static int loomloop(int calls) {
        List<Action> actions = List.of(() -> {}, () -> {}, () -> {}, () -> {});
        List<dev.loomloop.api.Handler<Integer>> handlers = List.of(_ -> {}, _ -> {}, _ -> {}, _ -> {});
        List<Fn<Integer, Integer>> steps = List.of(n -> n + 1, n -> n - 1, n -> n * 2, n -> n / 2);
        List<Fn<Integer, Promise<Integer>>> composed =
                List.of(Promise::resolve, n -> Promise.resolve(-n), _ -> Promise.resolve(0), Pollution::fail);
        Promise<Integer> one = Promise.resolve(1);
        List<Callable<Integer>> bodies = List.of(() -> 0, () -> 1, () -> await(one), () -> -await(one));
        for (int i = 0; i < calls; i++) {
            int kind = i % CLASSES;
            nextTick(actions.get(kind));
            queueMicrotask(actions.get(kind));
            setImmediate(actions.get(kind));
            setTimeout(actions.get(kind), 1);
            Loop.current().execute(tasks().get(kind));
            var chain = async(bodies.get(kind))
                    .then(steps.get(kind))
                    .thenCompose(composed.get(kind))
                    .recover(_ -> 0)
                    .andFinally(actions.get(kind))
                    .thenAccept(handlers.get(kind));
            await(Promise.all(List.of(chain)));
        }
        sleep(1);
        return calls;
    }

    private static Promise<Integer> fail(int value) {
        return Promise.reject(new ArithmeticException(Integer.toString(value)));
    }

    private static void vertx(Context context, int calls, CompletableFuture<Integer> done) {
        List<Function<Integer, Integer>> steps = List.of(n -> n + 1, n -> n - 1, n -> n * 2, n -> n / 2);
        for (int i = 0; i < calls; i++) {
            int kind = i % CLASSES;
            context.runOnContext(Pollution.<Void>handlers().get(kind));
            context.owner().setTimer(1, Pollution.<Long>handlers().get(kind));
            io.vertx.core.Promise<Integer> head = io.vertx.core.Promise.promise();
            head.future()
                    .map(steps.get(kind))
                    .compose(Future::succeededFuture)
                    .onSuccess(Pollution.<Integer>handlers().get(kind));
            head.complete(i);
        }
        context.owner().setTimer(1, _ -> done.complete(calls));
    }

    private static void activeJ(Eventloop loop, int calls, CompletableFuture<Integer> done) {
        List<FunctionEx<Integer, Integer>> steps = List.of(n -> n + 1, n -> n - 1, n -> n * 2, n -> n / 2);
        for (int i = 0; i < calls; i++) {
            int kind = i % CLASSES;
            Runnable task = tasks().get(kind);
            loop.post(task);
            loop.postNext(task);
            loop.execute(task);
            loop.delay(1, task);
            SettablePromise<Integer> head = new SettablePromise<>();
            head.map(steps.get(kind))
                    .then(n -> io.activej.promise.Promise.of(n))
                    .whenResult(task::run);
            head.set(i);
        }
        loop.delay(1, () -> done.complete(calls));
    }
}

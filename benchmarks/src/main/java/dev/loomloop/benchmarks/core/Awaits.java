package dev.loomloop.benchmarks.core;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.setImmediate;

import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Batches that await. Other suites repeat them under harder conditions. */
public final class Awaits {
    /** How many bodies take turns in the concurrent workloads. */
    public static final int BODIES = 1_000;

    private Awaits() {}

    static int settled(int operations) {
        Promise<Integer> one = Promise.resolve(1);
        int count = 0;
        for (int i = 0; i < operations; i++) {
            count += await(one);
        }
        return count;
    }

    /** Awaits one immediate after another. */
    public static int immediates(int operations) {
        int count = 0;
        for (int i = 0; i < operations; i++) {
            Deferred<Integer> turn = Promise.withResolvers();
            setImmediate(() -> turn.resolve(1));
            count += await(turn.promise());
        }
        return count;
    }

    static int calls(int operations) {
        Promise<Integer> one = Promise.resolve(1);
        int count = 0;
        for (int i = 0; i < operations; i++) {
            count += await(async(() -> await(one)));
        }
        return count;
    }

    static void vertxImmediates(Context context, int operations, CompletableFuture<Integer> done) {
        List<Future<Integer>> bodies = new ArrayList<>(BODIES);
        for (int i = 0; i < BODIES; i++) {
            io.vertx.core.Promise<Integer> ended = io.vertx.core.Promise.promise();
            context.runOnContext(_ -> ended.complete(vertxBody(context, operations / BODIES)));
            bodies.add(ended.future());
        }
        done.complete(Future.all(bodies).await().<Integer>list().stream()
                .mapToInt(n -> n)
                .sum());
    }

    private static int vertxBody(Context context, int operations) {
        int count = 0;
        for (int i = 0; i < operations; i++) {
            io.vertx.core.Promise<Integer> turn = io.vertx.core.Promise.promise();
            context.runOnContext(_ -> turn.complete(1));
            count += turn.future().await();
        }
        return count;
    }
}

package dev.loomloop.benchmarks.runtimes;

import static dev.loomloop.api.Async.await;

import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Subject;
import io.activej.promise.SettablePromise;
import io.vertx.core.Future;
import java.util.function.UnaryOperator;

/**
 * Builds chains on a pending promise, then settles it with zero. Each link must add one. Vert.x and
 * ActiveJ run the links inside the call that settles, so their results are there when it returns.
 */
public final class Chains {
    private static final int LINKS = 1_000;

    private Chains() {}

    /** Chains Loomloop's promises. */
    public static Subject onLoomloop(UnaryOperator<Promise<Integer>> link) {
        return OnLoomloop.body(operations -> {
            int count = 0;
            for (int chain = 0; chain < operations / LINKS; chain++) {
                Deferred<Integer> head = Promise.withResolvers();
                Promise<Integer> tail = extend(head.promise(), link);
                head.resolve(0);
                count += await(tail);
            }
            return count;
        });
    }

    /** Chains Vert.x's futures. */
    public static Subject onVertx(UnaryOperator<Future<Integer>> link) {
        return OnVertx.eventLoop((_, operations, done) -> {
            int count = 0;
            for (int chain = 0; chain < operations / LINKS; chain++) {
                io.vertx.core.Promise<Integer> head = io.vertx.core.Promise.promise();
                Future<Integer> tail = extend(head.future(), link);
                head.complete(0);
                count += tail.result();
            }
            done.complete(count);
        });
    }

    /** Chains ActiveJ's promises. */
    public static Subject onActiveJ(UnaryOperator<io.activej.promise.Promise<Integer>> link) {
        return OnActiveJ.eventLoop((_, operations, done) -> {
            int count = 0;
            for (int chain = 0; chain < operations / LINKS; chain++) {
                SettablePromise<Integer> head = new SettablePromise<>();
                io.activej.promise.Promise<Integer> tail = extend(head, link);
                head.set(0);
                count += tail.getResult();
            }
            done.complete(count);
        });
    }

    private static <P> P extend(P head, UnaryOperator<P> link) {
        P tail = head;
        for (int i = 0; i < LINKS; i++) {
            tail = link.apply(tail);
        }
        return tail;
    }
}

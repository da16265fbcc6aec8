package dev.loomloop.benchmarks.structure;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;

import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Subject;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntUnaryOperator;

/** For a shape: work that runs in a body at a given size, and returns how much of it was completed. */
public final class Sized {
    private Sized() {}

    /** Fills each batch with calls of the shape at that size, which must divide the batch's. */
    public static Subject repeat(int size, IntUnaryOperator shape) {
        return OnLoomloop.body(operations -> {
            int completed = 0;
            for (int call = 0; call < operations / size; call++) {
                completed += shape.applyAsInt(size);
            }
            return completed;
        });
    }

    /** Starts that many bodies, and adds up their results. */
    public static int bodies(int size, Callable<Integer> body) {
        return bodies(size, body, () -> {});
    }

    /** Starts that many bodies, then releases what they wait for, and adds up their results. */
    public static int bodies(int size, Callable<Integer> body, Runnable release) {
        List<Promise<Integer>> started = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            started.add(async(body));
        }
        release.run();
        return sum(await(Promise.all(started)));
    }

    /** Adds up a collection or a stream. */
    public static int sum(Iterable<Integer> values) {
        int sum = 0;
        for (int value : values) {
            sum += value;
        }
        return sum;
    }
}

package dev.loomloop.benchmarks.runtimes;

import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Keeps a number of operations in flight by callback, on any runtime. Owned by its loop. */
public final class Window {
    private final int operations;
    private final Consumer<IntConsumer> operation;
    private final IntConsumer done;
    private final IntConsumer onResult = this::completed;
    private int started;
    private int ended;
    private int count;

    /**
     * Prepares a batch.
     *
     * @param operation starts one operation, and later gives its argument 1 for a right result
     * @param done is given the sum of the results
     */
    public Window(int operations, Consumer<IntConsumer> operation, IntConsumer done) {
        this.operations = operations;
        this.operation = operation;
        this.done = done;
    }

    /** Starts this many operations. Each that ends starts another. */
    public void open(int inFlight) {
        for (int i = 0; i < inFlight; i++) {
            startNext();
        }
    }

    private void startNext() {
        if (started < operations) {
            started++;
            operation.accept(onResult);
        }
    }

    private void completed(int result) {
        count += result;
        if (++ended == operations) {
            done.accept(count);
        } else {
            startNext();
        }
    }
}

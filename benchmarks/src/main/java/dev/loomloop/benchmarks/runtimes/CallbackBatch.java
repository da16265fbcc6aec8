package dev.loomloop.benchmarks.runtimes;

import dev.loomloop.benchmarks.harness.Batch;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * A batch for a peer whose code cannot wait.
 *
 * @param <L> the peer's handle on its loop
 */
@FunctionalInterface
public interface CallbackBatch<L> {
    /** Starts the operations on the loop's thread, and completes done with how many completed. */
    void start(L loop, int operations, CompletableFuture<Integer> done) throws Exception;

    /** Returns a batch that enters the loop through the executor and waits for the end. */
    default Batch on(L loop, Executor entry) {
        return operations -> {
            CompletableFuture<Integer> done = new CompletableFuture<>();
            entry.execute(() -> {
                try {
                    start(loop, operations, done);
                } catch (Exception failure) {
                    done.completeExceptionally(failure);
                }
            });
            return done.get();
        };
    }
}

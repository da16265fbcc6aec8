package dev.loomloop.benchmarks.harness;

/** The timed part of a workload. */
@FunctionalInterface
public interface Batch {
    /**
     * Does the operations and returns how many completed, counted from their results. The runner
     * fails the workload on any other number, so no work can be lost or optimised away unnoticed.
     */
    int run(int operations) throws Exception;
}

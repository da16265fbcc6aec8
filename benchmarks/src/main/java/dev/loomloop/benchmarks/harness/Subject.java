package dev.loomloop.benchmarks.harness;

/** One runtime's way of doing a workload. */
@FunctionalInterface
public interface Subject {
    /** Sets up, outside the timing, and leaves what must be closed afterwards in resources. */
    Batch open(Resources resources) throws Exception;
}

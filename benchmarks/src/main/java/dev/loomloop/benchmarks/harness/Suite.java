package dev.loomloop.benchmarks.harness;

import java.util.List;

/** A group of benchmarks: one Java package, and {@code js/NAME.mjs} for Node and Bun. */
public interface Suite {
    /** Returns the last part of the package's name, which also names the script. */
    default String name() {
        String packageName = getClass().getPackageName();
        return packageName.substring(packageName.lastIndexOf('.') + 1);
    }

    /** Returns what is timed in its steady state. Called in every process, so it starts nothing. */
    List<Workload> workloads();

    /** Returns what is measured once. Called in every process, so it starts nothing. */
    default List<Probe> probes() {
        return List.of();
    }
}

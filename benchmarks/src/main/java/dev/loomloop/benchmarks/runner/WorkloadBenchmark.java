package dev.loomloop.benchmarks.runner;

import dev.loomloop.benchmarks.Suites;
import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Resources;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.Pollution;
import java.util.Objects;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The one JMH benchmark. Its parameters choose a workload and a runtime, and each pair has a fork
 * to itself. Owned by JMH's single worker thread.
 */
@State(Scope.Thread)
public class WorkloadBenchmark {
    @Param("core")
    public String suite = "";

    @Param("then-chain")
    public String workload = "";

    @Param("Loomloop")
    public String runtime = "";

    @Param("false")
    public boolean pollute;

    private final Resources resources = new Resources();
    private Batch batch = _ -> 0;
    private int operations;

    @Setup
    public void open() throws Exception {
        Mode.checkExpected();
        Workload chosen = Suites.named(suite).workloads().stream()
                .filter(candidate -> candidate.name().equals(workload))
                .findFirst()
                .orElseThrow();
        if (pollute) {
            Pollution.apply(runtime);
        }
        operations = chosen.operations();
        batch = Objects.requireNonNull(chosen.subjects().get(runtime)).open(resources);
    }

    @Benchmark
    public void batch() throws Exception {
        int completed = batch.run(operations);
        if (completed != operations) {
            throw new IllegalStateException("Completed " + completed + " operations of " + operations);
        }
    }

    @TearDown
    public void close() throws Exception {
        resources.closeAll();
    }
}

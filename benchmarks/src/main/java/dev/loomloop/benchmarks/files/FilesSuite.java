package dev.loomloop.benchmarks.files;

import static dev.loomloop.benchmarks.harness.Peers.PLAIN_JAVA;

import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Statistics;
import dev.loomloop.benchmarks.harness.Suite;
import dev.loomloop.benchmarks.harness.Target;
import dev.loomloop.benchmarks.harness.Workload;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** File operations, all on the page cache. */
public final class FilesSuite implements Suite {
    static final Target AT_THE_KERNELS_LIMIT = Target.within(1.15, PLAIN_JAVA);

    @Override
    public List<Workload> workloads() {
        return Stream.concat(SmallFiles.workloads().stream(), Streams.workloads().stream())
                .toList();
    }

    @Override
    public List<Probe> probes() {
        return List.of(
                Streams.gibibyte(),
                Trees.walkAndRemove(),
                SmallCalls.probe(),
                LargeCalls.probe(),
                GrowingCalls.probe());
    }

    /** The median time of the rounds, in milliseconds. Each must give the expected count. */
    static double medianMillis(int rounds, long expected, Callable<Long> round) throws Exception {
        double[] times = new double[rounds];
        for (int i = 0; i < rounds; i++) {
            long start = System.nanoTime();
            long count = round.call();
            times[i] = (System.nanoTime() - start) / 1e6;
            Script.expect(expected, count);
        }
        return Statistics.median(times);
    }
}

package dev.loomloop.benchmarks.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loomloop.benchmarks.harness.Suite;
import dev.loomloop.benchmarks.harness.Workload;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times one workload on one JVM runtime, in a fork of its own. */
final class Jmh {
    private static final int WARM_UP_ROUNDS = 2;
    private static final TimeValue HUNG_AFTER = TimeValue.seconds(20);

    private Jmh() {}

    /** Returns the nanoseconds per operation of each round. */
    static double[] rounds(Suite suite, Workload workload, String runtime, List<String> jvmArguments, Options options)
            throws RunnerException {
        List<String> arguments = new ArrayList<>(jvmArguments);
        arguments.addAll(workload.jvmArguments());
        // A thread that a peer leaves behind would otherwise hold the fork for half a minute.
        arguments.addAll(List.of("-Djmh.shutdownTimeout=1", "-Djmh.shutdownTimeout.step=1"));
        arguments.add("-Dslf4j.internal.verbosity=ERROR"); // having no back end is intended
        Effort effort = options.effort;
        ChainedOptionsBuilder jmh = new OptionsBuilder()
                .include(WorkloadBenchmark.class.getName())
                .param("suite", suite.name())
                .param("workload", workload.name())
                .param("runtime", runtime)
                .param("pollute", String.valueOf(options.pollute))
                .mode(org.openjdk.jmh.annotations.Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .operationsPerInvocation(workload.operations())
                .forks(1)
                .jvmArgs(arguments.toArray(String[]::new))
                .syncIterations(false)
                .warmupIterations(WARM_UP_ROUNDS)
                .warmupTime(TimeValue.milliseconds(effort.jvmWarmUpMillis / WARM_UP_ROUNDS))
                .measurementIterations(effort.rounds)
                .measurementTime(TimeValue.milliseconds(effort.jvmRoundMillis))
                .timeout(HUNG_AFTER)
                .shouldFailOnError(true);
        for (String profiler : options.profilers) {
            String[] nameAndSettings = profiler.split(":", 2);
            jmh.addProfiler(nameAndSettings[0], nameAndSettings.length > 1 ? nameAndSettings[1] : "");
        }
        return run(jmh, !options.profilers.isEmpty()).getAggregatedResult().getIterationResults().stream()
                .mapToDouble(round -> round.getPrimaryResult().getScore())
                .toArray();
    }

    /** Holds JMH's own output back, unless it explains a failure or carries a profile. */
    private static RunResult run(ChainedOptionsBuilder jmh, boolean profiled) throws RunnerException {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        OutputFormat format =
                OutputFormatFactory.createFormatInstance(new PrintStream(log, true, UTF_8), VerboseMode.NORMAL);
        boolean showLog = true;
        try {
            RunResult result = new Runner(jmh.build(), format).runSingle();
            showLog = profiled;
            return result;
        } finally {
            if (showLog) {
                System.err.print(log.toString(UTF_8));
            }
        }
    }
}

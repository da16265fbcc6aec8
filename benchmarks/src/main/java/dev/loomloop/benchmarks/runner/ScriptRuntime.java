package dev.loomloop.benchmarks.runner;

import dev.loomloop.benchmarks.harness.Peers;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Suite;
import dev.loomloop.benchmarks.harness.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An installed Node or Bun. It gives no numbers for what the suite's script does not have. */
record ScriptRuntime(String column, String executable, String version) {
    static final List<String> COLUMNS = List.of(Peers.NODE, Peers.BUN);

    private static final Path MODULE = Path.of(System.getProperty("benchmarks.home", "benchmarks"));

    /** Prefers the pinned copy that npm installed to whatever is on the path. */
    static Optional<ScriptRuntime> find(String column) throws InterruptedException {
        String name = Options.key(column);
        for (String executable :
                List.of(MODULE.resolve("node_modules/.bin/" + name).toString(), name)) {
            try {
                String version = Subprocess.lastLine(List.of(executable, "--version"));
                return Optional.of(new ScriptRuntime(column, executable, version.replace("v", "")));
            } catch (IOException notInstalledThere) {
                // The report's header names a runtime that is in neither place.
            }
        }
        return Optional.empty();
    }

    /** Returns the nanoseconds per operation of each round. */
    double[] rounds(Suite suite, Workload workload, Options options) throws IOException, InterruptedException {
        Effort effort = options.effort;
        return run(
                "workload",
                suite.name(),
                workload.name(),
                workload.operations(),
                effort.scriptWarmUpMillis,
                effort.rounds,
                effort.scriptRoundMillis,
                options.pollute);
    }

    double[] figures(Suite suite, Probe probe) throws IOException, InterruptedException {
        // Only probes may force a collection: the flag would change the defaults under a workload.
        return Subprocess.numbers(List.of(executable, "--expose-gc", script(), "probe", suite.name(), probe.name()));
    }

    private double[] run(Object... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(executable, script()));
        for (Object argument : arguments) {
            command.add(argument.toString());
        }
        return Subprocess.numbers(command);
    }

    private static String script() {
        return MODULE.resolve("js/harness/main.mjs").toString();
    }
}

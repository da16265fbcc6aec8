package dev.loomloop.benchmarks.runner;

import dev.loomloop.benchmarks.harness.Jvm;
import dev.loomloop.benchmarks.harness.Peers;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Row;
import dev.loomloop.benchmarks.harness.Suite;
import dev.loomloop.benchmarks.harness.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Takes a benchmark through every chosen runtime, one at a time. Owned by the main thread. */
final class Measurer {
    /** One column that a JVM fills. */
    private record Fork(String column, String runtime, List<String> arguments) {}

    private final Options options;
    private final List<ScriptRuntime> scriptRuntimes;
    private final List<String> failures = new ArrayList<>();

    Measurer(Options options, List<ScriptRuntime> scriptRuntimes) {
        this.options = options;
        this.scriptRuntimes = scriptRuntimes;
    }

    Table measure(Suite suite) {
        Table table = new Table();
        for (Workload workload : suite.workloads()) {
            if (options.chooses(suite.name(), workload.name())) {
                table.describe(workload.name(), workload.description());
                measure(suite, workload, table);
            }
        }
        for (Probe probe : suite.probes()) {
            if (options.chooses(suite.name(), probe.name())) {
                table.describe(probe.name(), probe.description());
                measure(suite, probe, table);
            }
        }
        return table;
    }

    List<String> failures() {
        return List.copyOf(failures);
    }

    private void measure(Suite suite, Workload workload, Table table) {
        List<Row> rows = List.of(workload.row());
        for (Fork fork : forks(workload.subjects().keySet())) {
            fill(
                    table,
                    rows,
                    fork.column(),
                    () -> median(Jmh.rounds(suite, workload, fork.runtime(), fork.arguments(), options)));
        }
        for (ScriptRuntime runtime : scriptRuntimes) {
            fill(table, rows, runtime.column(), () -> median(runtime.rounds(suite, workload, options)));
        }
    }

    private void measure(Suite suite, Probe probe, Table table) {
        for (Fork fork : forks(probe.readings().keySet())) {
            List<String> command =
                    Jvm.command(fork.arguments(), ProbeProcess.class, suite.name(), probe.name(), fork.runtime());
            fill(table, probe.rows(), fork.column(), () -> each(Subprocess.numbers(command)));
        }
        for (ScriptRuntime runtime : scriptRuntimes) {
            fill(table, probe.rows(), runtime.column(), () -> each(runtime.figures(suite, probe)));
        }
    }

    private List<Fork> forks(Set<String> runtimes) {
        List<Fork> forks = new ArrayList<>();
        for (String runtime : runtimes) {
            if (runtime.equals(Peers.LOOMLOOP)) {
                for (Mode mode : Mode.values()) {
                    forks.add(fork(mode.column, runtime, mode.jvmArguments()));
                }
            } else {
                forks.add(
                        fork(runtime, runtime, runtime.equals(Peers.CARRIED_FLOOR) ? List.of(Mode.OPENS) : List.of()));
            }
        }
        return forks.stream().filter(fork -> options.runsOn(fork.column())).toList();
    }

    private Fork fork(String column, String runtime, List<String> arguments) {
        return new Fork(
                column,
                runtime,
                Stream.concat(arguments.stream(), options.jvmArguments.stream()).toList());
    }

    /** A failure costs its own cells and the exit code, not the rest of a long run. */
    private void fill(Table table, List<Row> rows, String column, Callable<List<Figure>> measurement) {
        try {
            List<Figure> figures = measurement.call();
            for (int i = 0; i < figures.size(); i++) {
                Row row = rows.get(i);
                table.put(row, column, figures.get(i));
                System.err.printf("%s, %s: %s %s%n", row.name(), column, Table.format(figures.get(i)), row.unit());
            }
        } catch (Exception failure) {
            String what = rows.getFirst().name() + ", " + column;
            failures.add(what);
            rows.forEach(row -> table.putFailure(row, column));
            System.err.println(what + ": failed");
            failure.printStackTrace(System.err);
        }
    }

    private static List<Figure> median(double[] rounds) {
        return rounds.length == 0 ? List.of() : List.of(Figure.medianOf(rounds));
    }

    private static List<Figure> each(double[] values) {
        return Arrays.stream(values).mapToObj(value -> new Figure(value, true)).toList();
    }
}

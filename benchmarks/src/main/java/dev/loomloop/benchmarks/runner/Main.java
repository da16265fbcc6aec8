package dev.loomloop.benchmarks.runner;

import dev.loomloop.benchmarks.Suites;
import dev.loomloop.benchmarks.harness.Suite;
import dev.loomloop.benchmarks.harness.Target.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Prints the ratio table on standard output, and progress on standard error. */
final class Main {
    private static final int MEASUREMENT_FAILED = 1;
    private static final int BAD_USAGE = 2;

    private Main() {}

    static void main(String[] arguments) throws InterruptedException {
        Options options;
        try {
            options = new Options(arguments);
            Catalogue.check(options);
        } catch (IllegalArgumentException misuse) {
            System.err.print(misuse.getMessage() + "\n\n" + Options.USAGE);
            System.exit(BAD_USAGE);
            return;
        }
        if (options.help) {
            System.out.print(Options.USAGE);
        } else if (options.list) {
            System.out.print(Catalogue.list(options));
        } else if (!measure(options)) {
            System.exit(MEASUREMENT_FAILED);
        }
    }

    private static boolean measure(Options options) throws InterruptedException {
        List<ScriptRuntime> scriptRuntimes = new ArrayList<>();
        List<String> versions = new ArrayList<>();
        for (String column : ScriptRuntime.COLUMNS) {
            if (options.runsOn(column)) {
                Optional<ScriptRuntime> found = ScriptRuntime.find(column);
                found.ifPresent(scriptRuntimes::add);
                versions.add(column + " " + found.map(ScriptRuntime::version).orElse("is not installed"));
            }
        }
        System.out.println(Header.markdown(options, versions));

        Measurer measurer = new Measurer(options, scriptRuntimes);
        List<Verdict> verdicts = new ArrayList<>();
        for (Suite suite : Suites.all()) {
            Table table = measurer.measure(suite);
            if (!table.isEmpty()) {
                System.out.println("### " + suite.name() + "\n\n" + table.markdown());
                verdicts.addAll(table.verdicts());
            }
        }
        System.out.printf(
                "Targets: %d met, %d missed, %d not judged for lack of a figure.%n",
                Collections.frequency(verdicts, Verdict.MET),
                Collections.frequency(verdicts, Verdict.MISSED),
                Collections.frequency(verdicts, Verdict.UNKNOWN));
        measurer.failures().forEach(failure -> System.out.println("Failed: " + failure));
        return measurer.failures().isEmpty();
    }
}

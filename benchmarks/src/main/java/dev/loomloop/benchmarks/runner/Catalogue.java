package dev.loomloop.benchmarks.runner;

import dev.loomloop.benchmarks.Suites;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Suite;
import dev.loomloop.benchmarks.harness.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The names that the command line can choose from. */
final class Catalogue {
    private record Entry(String suite, String name, String description, Set<String> runtimes) {}

    private Catalogue() {}

    static String list(Options options) {
        return entries().stream()
                .filter(entry -> options.chooses(entry.suite(), entry.name()))
                .map(entry -> "%-10s %-28s %s%n".formatted(entry.suite(), entry.name(), entry.description()))
                .collect(Collectors.joining());
    }

    /** Refuses a misspelt name, which would otherwise leave a silent gap in the table. */
    static void check(Options options) {
        Set<String> names = new TreeSet<>();
        Set<String> runtimes = new TreeSet<>(Set.of("carried", "portable", "peers", "node", "bun"));
        for (Entry entry : entries()) {
            names.addAll(List.of(entry.suite(), entry.name()));
            entry.runtimes().forEach(runtime -> runtimes.add(Options.key(runtime)));
        }
        for (String filter : options.filters) {
            if (names.stream().noneMatch(name -> Options.matches(filter, name))) {
                throw new IllegalArgumentException("Nothing is named " + filter + "; see --list");
            }
        }
        for (String runtime : options.runtimes) {
            if (!runtimes.contains(runtime)) {
                throw new IllegalArgumentException("No runtime is named " + runtime + "; use " + runtimes);
            }
        }
    }

    private static List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        for (Suite suite : Suites.all()) {
            for (Workload each : suite.workloads()) {
                entries.add(new Entry(
                        suite.name(),
                        each.name(),
                        each.description(),
                        each.subjects().keySet()));
            }
            for (Probe each : suite.probes()) {
                entries.add(new Entry(
                        suite.name(),
                        each.name(),
                        each.description(),
                        each.readings().keySet()));
            }
        }
        return entries;
    }
}

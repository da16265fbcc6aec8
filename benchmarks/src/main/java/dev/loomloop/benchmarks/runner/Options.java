package dev.loomloop.benchmarks.runner;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The command line. Written while parsing, and only read afterwards. */
final class Options {
    static final String USAGE = """
      Usage: benchmarks/run [option...] [filter...]
        filter          a suite, workload or probe; * matches any text (default: everything)
        --list          name what the filters choose, and measure nothing
        --on=A,B        only these runtimes: loomloop, carried, portable, peers, node, vertx...
        --quick         short warm-up and three rounds, for tuning
        --pollute       first run several classes of callback through each runtime
        --jvm=ARGUMENT  an argument for every measured JVM (repeatable)
        --prof=NAME     a JMH profiler, such as gc, stack or jfr (repeatable)
        --no-build      use the last build
        --build-only    build and install, and measure nothing
      """;

    final List<String> jvmArguments = new ArrayList<>();
    final List<String> profilers = new ArrayList<>();
    final List<String> filters = new ArrayList<>();
    final List<String> runtimes = new ArrayList<>();
    Effort effort = Effort.FULL;
    boolean pollute;
    boolean list;
    boolean help;

    Options(String... arguments) {
        for (String argument : arguments) {
            int valueStart = argument.indexOf('=') + 1;
            String value = argument.substring(valueStart);
            switch (valueStart == 0 ? argument : argument.substring(0, valueStart)) {
                case "--help", "-h" -> help = true;
                case "--list" -> list = true;
                case "--quick" -> effort = Effort.QUICK;
                case "--pollute" -> pollute = true;
                case "--jvm=" -> jvmArguments.add(value);
                case "--prof=" -> profilers.add(value);
                case "--on=" -> Stream.of(value.split(",")).map(Options::key).forEach(runtimes::add);
                case "--no-build" -> {} // for the launching script
                default -> {
                    if (argument.startsWith("-")) {
                        throw new IllegalArgumentException("Unknown option " + argument);
                    }
                    filters.add(argument);
                }
            }
        }
    }

    boolean chooses(String suite, String benchmark) {
        return filters.isEmpty()
                || filters.stream().anyMatch(filter -> matches(filter, suite) || matches(filter, benchmark));
    }

    boolean runsOn(String column) {
        return runtimes.isEmpty()
                || runtimes.contains(key(column))
                || runtimes.contains(Mode.isColumn(column) ? "loomloop" : "peers");
    }

    static boolean matches(String filter, String name) {
        return name.matches(
                Stream.of(filter.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*")));
    }

    /** Lets "vertx" name "Vert.x", and "plainjava" name "plain Java". */
    static String key(String column) {
        return column.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    }
}

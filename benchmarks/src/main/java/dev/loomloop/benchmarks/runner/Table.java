package dev.loomloop.benchmarks.runner;

import dev.loomloop.benchmarks.harness.Peers;
import dev.loomloop.benchmarks.harness.Row;
import dev.loomloop.benchmarks.harness.Target;
import dev.loomloop.benchmarks.harness.Target.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** One suite's figures, ratios and verdicts, as Markdown. Owned by the main thread. */
final class Table {
    private static final List<String> LEADING_COLUMNS =
            List.of(Mode.CARRIED.column, Mode.PORTABLE.column, Peers.NODE, Peers.BUN);

    /** What was measured for one row, by column. */
    private record Line(Row row, Map<String, Double> values, Map<String, String> cells) {
        Map<String, Double> peerValues() {
            Map<String, Double> peers = new LinkedHashMap<>(values);
            peers.keySet().removeIf(Mode::isColumn);
            return peers;
        }
    }

    private final Map<String, Line> lines = new LinkedHashMap<>();
    private final List<String> descriptions = new ArrayList<>();

    void describe(String name, String description) {
        descriptions.add("- " + name + ": " + description + "\n");
    }

    void put(Row row, String column, Figure figure) {
        line(row).values().put(column, figure.value());
        line(row).cells().put(column, format(figure));
    }

    void putFailure(Row row, String column) {
        line(row).cells().put(column, "**failed**");
    }

    boolean isEmpty() {
        return lines.isEmpty();
    }

    List<Verdict> verdicts() {
        List<Verdict> verdicts = new ArrayList<>();
        for (Line line : lines.values()) {
            for (Mode mode : modes()) {
                mode.targets(line.row()).forEach(target -> verdicts.add(judge(line, mode, target)));
            }
        }
        return verdicts;
    }

    String markdown() {
        Set<String> columns = columns();
        List<Mode> modes = modes();

        List<String> heading = new ArrayList<>(List.of("Benchmark", "Unit"));
        heading.addAll(columns);
        modes.forEach(mode -> heading.addAll(List.of(mode.column + " speed", mode.column + " target")));
        StringBuilder text = new StringBuilder(join(heading));
        text.append("|---|---|" + "--:|".repeat(columns.size()) + "---|---|".repeat(modes.size()));
        text.append('\n');
        for (Line line : lines.values()) {
            List<String> cells =
                    new ArrayList<>(List.of(line.row().name(), line.row().unit()));
            columns.forEach(column -> cells.add(line.cells().getOrDefault(column, "")));
            modes.forEach(mode -> cells.addAll(List.of(ratios(line, mode, columns), targets(line, mode))));
            text.append(join(cells));
        }
        return text + "\n" + String.join("", descriptions);
    }

    static String format(Figure figure) {
        double size = Math.abs(figure.value());
        String pattern = size >= 100 ? "%,.0f" : size >= 1 ? "%.1f" : "%.2f";
        return (figure.steady() ? "" : "≈") + String.format(Locale.ROOT, pattern, figure.value());
    }

    private Line line(Row row) {
        return lines.computeIfAbsent(row.name(), _ -> new Line(row, new LinkedHashMap<>(), new LinkedHashMap<>()));
    }

    private List<Mode> modes() {
        Set<String> columns = columns();
        return Stream.of(Mode.values())
                .filter(mode -> columns.contains(mode.column))
                .toList();
    }

    private Set<String> columns() {
        Set<String> filled = new LinkedHashSet<>();
        lines.values().forEach(line -> filled.addAll(line.cells().keySet()));
        Set<String> columns = new LinkedHashSet<>(LEADING_COLUMNS);
        columns.retainAll(filled);
        columns.addAll(filled);
        return columns;
    }

    private static String ratios(Line line, Mode mode, Set<String> columns) {
        double ours = line.values().getOrDefault(mode.column, 0.0);
        List<String> ratios = new ArrayList<>();
        for (String column : columns) {
            double theirs = line.peerValues().getOrDefault(column, 0.0);
            if (ours > 0 && theirs > 0) {
                double ratio = theirs / ours;
                ratios.add(String.format(Locale.ROOT, ratio < 10 ? "%.2fx %s" : "%,.0fx %s", ratio, column));
            }
        }
        return String.join(", ", ratios);
    }

    private static String targets(Line line, Mode mode) {
        List<String> parts = new ArrayList<>();
        for (Target target : mode.targets(line.row())) {
            String verdict = switch (judge(line, mode, target)) {
                case MET -> "met";
                case MISSED -> "**missed**";
                case UNKNOWN -> "not judged";
            };
            parts.add(target + ": " + verdict);
        }
        return String.join("; ", parts);
    }

    private static Verdict judge(Line line, Mode mode, Target target) {
        Double ours = line.values().get(mode.column);
        return ours == null ? Verdict.UNKNOWN : target.judge(ours, line.peerValues());
    }

    private static String join(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}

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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One suite's figures, ratios and verdicts, as Markdown. Owned by the main thread. */
final class Table {
    private static final List<String> LEADING_COLUMNS =
            List.of(Mode.CARRIED.column, Mode.PORTABLE.column, Peers.NODE, Peers.BUN);
    private static final List<String> FLOORS = List.of(Peers.CARRIED_FLOOR, Peers.FLOOR);

    /** What was measured for one row, by column. */
    private record Line(Row row, Map<String, Double> values, Map<String, String> cells) {
        Map<String, Double> peerValues() {
            Map<String, Double> peers = new LinkedHashMap<>(values);
            peers.keySet().removeIf(column -> Mode.isColumn(column) || FLOORS.contains(column));
            return peers;
        }
    }

    private final Map<String, Line> lines = new LinkedHashMap<>();
    private final List<String> descriptions = new ArrayList<>();

    void describe(String name, String description) {
        descriptions.add("- `" + name + "`: " + description + "\n");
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
        List<String> columns = columns();
        boolean compared =
                lines.values().stream().anyMatch(line -> !ratios(line).isEmpty());
        boolean judged = !verdicts().isEmpty();

        List<String> heading = new ArrayList<>(List.of("Benchmark", "Unit"));
        heading.addAll(columns);
        if (compared) {
            heading.add("Against the best peer");
        }
        if (judged) {
            heading.add("Target");
        }
        StringBuilder text = new StringBuilder(join(heading));
        text.append("|---|---|" + "--:|".repeat(columns.size()) + "---|".repeat(heading.size() - columns.size() - 2));
        text.append('\n');
        for (Line line : lines.values()) {
            List<String> cells =
                    new ArrayList<>(List.of(line.row().name(), line.row().unit()));
            columns.forEach(column -> cells.add(line.cells().getOrDefault(column, "")));
            if (compared) {
                cells.add(ratios(line));
            }
            if (judged) {
                cells.add(targets(line));
            }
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
        List<String> columns = columns();
        return Stream.of(Mode.values())
                .filter(mode -> columns.contains(mode.column))
                .toList();
    }

    /** Loomloop, then its peers, then the floors. */
    private List<String> columns() {
        Set<String> filled = new LinkedHashSet<>();
        lines.values().forEach(line -> filled.addAll(line.cells().keySet()));
        return Stream.of(
                        LEADING_COLUMNS,
                        filled.stream()
                                .filter(column -> !FLOORS.contains(column))
                                .toList(),
                        FLOORS)
                .flatMap(List::stream)
                .filter(filled::contains)
                .distinct()
                .toList();
    }

    /** The best peer's figure over each mode's. Two growth factors have no meaningful ratio. */
    private String ratios(Line line) {
        double best = line.peerValues().values().stream().min(Double::compare).orElse(0.0);
        List<Double> ours = modes().stream()
                .map(mode -> line.values().getOrDefault(mode.column, 0.0))
                .toList();
        if (best <= 0
                || ours.stream().anyMatch(figure -> figure <= 0)
                || line.row().unit().equals("times")) {
            return "";
        }
        return ours.stream()
                .map(figure -> best / figure)
                .map(ratio ->
                        String.format(Locale.ROOT, ratio < 2.1 ? "%.2fx" : ratio < 10 ? "%.1fx" : "%,.0fx", ratio))
                .collect(Collectors.joining(" / "));
    }

    /** Names the modes only where they differ. */
    private String targets(Line line) {
        List<Mode> modes = modes();
        if (modes.stream().map(mode -> targets(line, mode)).distinct().count() == 1) {
            return targets(line, modes.getFirst());
        }
        return modes.stream()
                .filter(mode -> !mode.targets(line.row()).isEmpty())
                .map(mode -> mode.column + ": " + targets(line, mode) + ".")
                .collect(Collectors.joining(" "));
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

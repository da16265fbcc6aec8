package dev.loomloop.fs.table;

import dev.loomloop.fs.table.Replay.Row;
import java.util.Map;
import java.util.Set;

/** Where the right answer is deliberately not Node's. The manual lists the same. */
final class Differences {
    private static final Map<String, String> LINK_TARGETS =
            Map.of("link", "file", "dirlink", "full", "dangling", "nowhere", "cycle", "cycle");

    private static final Map<String, String> BAD_SOURCES =
            Map.of("missing", "ENOENT", "missing/x", "ENOENT", "file/x", "ENOTDIR", "LONG", "ENAMETOOLONG");

    private Differences() {}

    static Row apply(Row node) {
        if (node.outcome().equals("EISDIR read")) {
            // The error also says which file.
            return with(node, "EISDIR read $/" + node.paths(), node.change());
        }
        if (node.outcome().startsWith("EISDIR copyfile") || node.outcome().equals("ERR_FS_EISDIR")) {
            // A copy that is refused changes nothing.
            return with(node, node.outcome(), "unchanged");
        }
        String[] paths = node.paths().split(" ", -1);
        return node.operation().startsWith("cp") && paths[1].startsWith("b/")
                ? cp(node, paths[0].substring(2), paths[1].substring(2))
                : node;
    }

    private static Row cp(Row node, String from, String to) {
        boolean dereference = node.operation().equals("cp dereference");
        String stat = dereference ? " stat $/a/" : " lstat $/a/";
        // When both paths are bad, Node reports whichever of its two lookups ends first.
        if (BAD_SOURCES.containsKey(from)) {
            return node.outcome().contains("$/b/")
                    ? with(node, BAD_SOURCES.get(from) + stat + from, "unchanged")
                    : node;
        }
        if (dereference) {
            boolean raced =
                    Set.of("dangling", "cycle").contains(from) && node.outcome().contains("$/b/");
            return raced ? with(node, (from.equals("cycle") ? "ELOOP" : "ENOENT") + stat + from, "unchanged") : node;
        }
        if (!LINK_TARGETS.containsKey(from) || !(LINK_TARGETS.containsKey(to) || to.equals("file"))) {
            return node;
        }
        // The options for what exists hold for links too, and a link is copied wherever it leads.
        return switch (node.operation()) {
            case "cp skip" -> with(node, "ok", "unchanged");
            case "cp error" -> with(node, "ERR_FS_CP_EEXIST", "unchanged");
            default ->
                node.outcome().contains(" stat ")
                        ? with(
                                node,
                                "ok",
                                "-b/%s->%s; +b/%s->$/a/%s"
                                        .formatted(to, LINK_TARGETS.get(to), to, LINK_TARGETS.get(from)))
                        : node;
        };
    }

    private static Row with(Row row, String outcome, String change) {
        return new Row(row.operation(), row.paths(), outcome, change);
    }
}

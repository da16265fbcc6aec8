package dev.loomloop.fs.table;

import static dev.loomloop.api.Async.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.loomloop.core.EventLoop;
import dev.loomloop.fs.Fs;
import dev.loomloop.fs.FsException;
import dev.loomloop.fs.Stats;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Runs each row of Node's table, and lists those with another result. */
final class Replay {
    private static final String LONG = "x".repeat(256);

    record Row(String operation, String paths, String outcome, String change) {}

    private Replay() {}

    /** For a JVM in another locale: prints the JDK's text for one error, and then the mismatches. */
    public static void main(String[] args) throws IOException {
        Path root = Path.of(args[0]);
        EventLoop.run(() -> {
            await(Fs.readFile(root).thenAccept(_ -> {}).recover(error -> {
                System.out.println(error.getCause().getMessage());
                return null;
            }));
        });
        mismatches(root).forEach(System.out::println);
    }

    static List<Row> rows() throws IOException {
        try (InputStream table = Replay.class.getResourceAsStream("/node/answers.tsv")) {
            return new String(table.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split("\t", -1))
                    .map(cells -> new Row(cells[0], cells[1], cells[2], cells[3]))
                    .toList();
        }
    }

    static List<String> mismatches(Path directory) throws IOException {
        Path root = directory.toRealPath();
        Tree tree = new Tree(root);
        List<String> mismatches = new ArrayList<>();
        EventLoop.run(() -> {
            Stats owner = await(Fs.stat(root));
            for (Row node : rows()) {
                Row expected = Differences.apply(node);
                String outcome = shorten(outcome(node, root, owner), root);
                Row actual = new Row(node.operation(), node.paths(), outcome, shorten(tree.takeChange(), root));
                if (!actual.equals(expected)) {
                    mismatches.add(expected + " but got " + actual.outcome() + ", " + actual.change());
                }
            }
        });
        return mismatches;
    }

    private static String shorten(String text, Path root) {
        return text.replace(root + "/", "$/").replace(LONG, "LONG");
    }

    private static String outcome(Row row, Path root, Stats owner) {
        List<Path> paths = Stream.of(row.paths().split(" ", -1))
                .map(path -> root.resolve(path.replace("LONG", LONG)))
                .toList();
        try {
            Object value = paths.size() == 1
                    ? Operations.run(row.operation(), paths.getFirst(), owner)
                    : Operations.run(row.operation(), paths.getFirst(), paths.getLast());
            String shown = value instanceof List<?> list
                    ? list.stream().map(String::valueOf).collect(joining(","))
                    : Objects.toString(value, "");
            return ("ok " + shown).trim();
        } catch (FsException error) {
            return error.code().startsWith("ERR_")
                    ? error.code()
                    : Stream.of(
                                    error.code(),
                                    error.syscall(),
                                    error.syscall().equals("mkdtemp") ? null : error.path(),
                                    error.dest())
                            .filter(Objects::nonNull)
                            .map(String::valueOf)
                            .collect(joining(" "));
        }
    }
}

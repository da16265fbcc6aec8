package dev.loomloop.fs.table;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The tree that record.mjs plants for each row, and its way of describing a change. */
final class Tree {
    static final Instant TIME = Instant.ofEpochSecond(1_000_000_000);

    private final Path root;
    private final Set<String> planted;

    Tree(Path root) throws IOException {
        this.root = root;
        plant();
        planted = snapshot();
    }

    private void plant() throws IOException {
        for (String side : List.of("a", "b")) {
            Path at = root.resolve(side);
            for (String name : List.of("", "empty", "full", "full/sub")) {
                Files.setAttribute(Files.createDirectory(at.resolve(name)), "unix:mode", 0755);
            }
            for (String name : List.of("file", "full/inner", "full/sub/deep")) {
                Files.writeString(at.resolve(name), side + "-text");
                Files.setAttribute(at.resolve(name), "unix:mode", side.equals("a") ? 0640 : 0604);
            }
            Files.createSymbolicLink(at.resolve("link"), Path.of("file"));
            Files.createSymbolicLink(at.resolve("dirlink"), Path.of("full"));
            Files.createSymbolicLink(at.resolve("dangling"), Path.of("nowhere"));
            Files.createSymbolicLink(at.resolve("cycle"), Path.of("cycle"));
        }
    }

    /** Describes what has changed, and undoes it. */
    String takeChange() throws IOException {
        Set<String> now = snapshot();
        List<String> change = new ArrayList<>();
        planted.stream().filter(line -> !now.contains(line)).forEach(line -> change.add("-" + line));
        now.stream().filter(line -> !planted.contains(line)).forEach(line -> change.add("+" + line));
        if (change.isEmpty()) {
            return "unchanged";
        }
        for (Path path : paths()) {
            Files.delete(path);
        }
        plant();
        return String.join("; ", change);
    }

    private List<Path> paths() throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.skip(1).sorted(Comparator.reverseOrder()).toList();
        }
    }

    private Set<String> snapshot() throws IOException {
        Set<String> lines = new TreeSet<>();
        for (Path path : paths()) {
            int mode = (int) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS) & 0777;
            boolean aged =
                    Files.getLastModifiedTime(path, NOFOLLOW_LINKS).toInstant().equals(TIME);
            lines.add(root.relativize(path)
                    + contentOf(path)
                    + (Set.of(0640, 0604, 0700).contains(mode) ? " " + Integer.toOctalString(mode) : "")
                    + (aged ? " aged" : ""));
        }
        return lines;
    }

    private static String contentOf(Path path) throws IOException {
        if (Files.isSymbolicLink(path)) {
            return "->" + Files.readSymbolicLink(path);
        }
        return Files.isDirectory(path) ? "/" : "=" + Files.readString(path);
    }
}

package dev.loomloop.stress.mutants;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A Java file of this project. It is found by name, so that moving it breaks no mutant. */
record Source(Path file) {
    /** Maven and {@code stress/run} both start in this module's folder. */
    private static final Path ROOT = Path.of("").toAbsolutePath().getParent();

    /** As in {@code loop-core/src/main/java}. */
    private static final int FOLDERS_ABOVE_PACKAGES = 4;

    private static final List<Path> ALL = filesIn(ROOT, 1).stream()
            .map(module -> module.resolve("src"))
            .filter(Files::isDirectory)
            .flatMap(sources -> filesIn(sources, Integer.MAX_VALUE).stream())
            .toList();

    /** The name is that of a class, after as many of its folders as make it unique. */
    static Source named(String name) {
        List<Path> found =
                ALL.stream().filter(file -> file.endsWith(name + ".java")).toList();
        if (found.size() != 1) {
            throw new IllegalArgumentException(name + " must name one source file, but names " + found);
        }
        return new Source(found.getFirst());
    }

    static List<Path> filesIn(Path folder, int depth) {
        try (Stream<Path> files = Files.walk(folder, depth)) {
            return files.skip(1).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path module() {
        return ROOT.resolve(file.getName(ROOT.getNameCount()));
    }

    String className() {
        Path path = file.subpath(ROOT.getNameCount() + FOLDERS_ABOVE_PACKAGES, file.getNameCount());
        return path.toString().replace(".java", "").replace(File.separatorChar, '.');
    }
}

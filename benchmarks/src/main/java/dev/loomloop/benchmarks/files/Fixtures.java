package dev.loomloop.benchmarks.files;

import dev.loomloop.benchmarks.harness.Resources;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files that the suite works on. js/files.mjs makes the same ones. */
final class Fixtures {
    static final int SMALL = 4096;
    static final int MEBIBYTE = 1 << 20;
    static final int LINES = 100_000;
    static final int FILES_PER_DIRECTORY = 100;

    private Fixtures() {}

    static Path smallFile(Resources resources) throws IOException {
        return Files.write(resources.temporaryDirectory().resolve("small"), new byte[SMALL]);
    }

    static Path largeFile(Resources resources, int mebibytes) throws IOException {
        Path file = resources.temporaryDirectory().resolve("large");
        try (OutputStream out = Files.newOutputStream(file)) {
            byte[] block = new byte[MEBIBYTE];
            for (int i = 0; i < mebibytes; i++) {
                out.write(block);
            }
        }
        return file;
    }

    static String logLine(int i) {
        return "2026-01-01T00:00:00Z INFO request " + i + " served for " + (i % 50 == 0 ? "Zoë" : "Zoe")
                + ".".repeat(i % 40) + "\n";
    }

    static Path log(Resources resources) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < LINES; i++) {
            text.append(logLine(i));
        }
        return Files.write(
                resources.temporaryDirectory().resolve("log"), text.toString().getBytes(StandardCharsets.UTF_8));
    }

    static Path tree(Resources resources, int files) throws IOException {
        Path root = resources.temporaryDirectory().resolve("tree");
        for (int d = 0; d < files / FILES_PER_DIRECTORY; d++) {
            directory(root.resolve("d" + d), FILES_PER_DIRECTORY);
        }
        return root;
    }

    static void directory(Path directory, int files) throws IOException {
        Files.createDirectories(directory);
        for (int f = 0; f < files; f++) {
            Files.createFile(directory.resolve("f" + f));
        }
    }
}

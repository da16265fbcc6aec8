package dev.loomloop.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.stream.Stream;

/** What a subject has opened. Owned by the thread that sets the subject up. */
public final class Resources {
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    /** Closes the resource after the measurement, and returns it. */
    public <T extends AutoCloseable> T add(T resource) {
        onClose(resource);
        return resource;
    }

    /** Runs the action after the measurement. */
    public void onClose(AutoCloseable action) {
        opened.push(action);
    }

    /** Creates a directory that is deleted, with its content, after the measurement. */
    public Path temporaryDirectory() throws IOException {
        Path directory = Files.createTempDirectory("loomloop-benchmark");
        onClose(() -> deleteTree(directory));
        return directory;
    }

    /** Closes everything, the newest first. */
    public void closeAll() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    private static void deleteTree(Path directory) throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}

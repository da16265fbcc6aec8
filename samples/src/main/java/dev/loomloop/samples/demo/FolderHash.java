package dev.loomloop.samples.demo;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.compute;
import static dev.loomloop.api.Async.setInterval;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loomloop.api.Promise;
import dev.loomloop.api.task.Concurrently;
import dev.loomloop.fs.Fs;
import dev.loomloop.fs.FsException;
import dev.loomloop.fs.Stats;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Hashes a tree of files concurrently. One loop owns it, so its bodies and its timer share plain fields with no locks. */
final class FolderHash {
    private static final Set<String> IGNORED = Set.of(".git", "target", "node_modules");

    /** Bounds how many files are in memory at once. */
    private static final int READERS = 16;

    private final Path root;
    private final List<Path> files = new ArrayList<>();
    private final SortedMap<Path, String> hashes = new TreeMap<>();
    private final List<String> failures = new ArrayList<>();
    private long bytes;
    private int ticks;

    private FolderHash(Path root) {
        this.root = root;
    }

    /** Call it from an async body. */
    static void print(Path root) throws NoSuchAlgorithmException {
        new FolderHash(root).hashAndPrint();
    }

    private void hashAndPrint() throws NoSuchAlgorithmException {
        long start = System.nanoTime();
        try (var _ = setInterval(() -> ticks++, 1)) {
            list(root);
            Concurrently.forEach(files, READERS, this::hash);
        }
        long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();

        failures.forEach(failure -> System.out.println("  skipped: " + failure));
        System.out.printf(
                "  %d files, %,d bytes, in %d ms; the timer ticked %d times%n", hashes.size(), bytes, millis, ticks);
        System.out.println(
                "  SHA-256 of all names and hashes: " + sha256(hashes.toString().getBytes(UTF_8)));
    }

    private void list(Path folder) {
        try {
            await(Promise.all(await(Fs.readdir(folder)).stream()
                    .filter(name -> !IGNORED.contains(name))
                    .map(name -> async(() -> visit(folder.resolve(name))))
                    .toList()));
        } catch (FsException e) {
            failures.add(e.getMessage());
        }
    }

    private void visit(Path path) {
        Stats stats = await(Fs.lstat(path));
        if (stats.isDirectory()) {
            list(path);
        } else if (stats.isFile()) {
            files.add(path);
        }
    }

    private void hash(Path file) {
        try {
            byte[] content = await(Fs.readFile(file));
            hashes.put(root.relativize(file), await(compute(() -> sha256(content))));
            bytes += content.length;
        } catch (FsException e) {
            failures.add(e.getMessage());
        }
    }

    private static String sha256(byte[] content) throws NoSuchAlgorithmException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
    }
}

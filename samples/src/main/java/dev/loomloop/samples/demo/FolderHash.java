package dev.loomloop.samples.demo;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.compute;
import static dev.loomloop.api.Async.setInterval;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loomloop.api.task.Concurrently;
import dev.loomloop.fs.Dirent;
import dev.loomloop.fs.Fs;
import dev.loomloop.fs.FsException;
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
    private static final String ALGORITHM = "SHA-256";
    private static final Set<String> IGNORED = Set.of(".git", "target", "node_modules");

    /** Bounds how many files are open at once. */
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
        byte[] overall =
                MessageDigest.getInstance(ALGORITHM).digest(hashes.toString().getBytes(UTF_8));
        System.out.println(
                "  SHA-256 of all names and hashes: " + HexFormat.of().formatHex(overall));
    }

    private void list(Path folder) {
        try {
            for (Dirent entry : await(Fs.readdirWithTypes(folder))) {
                if (IGNORED.contains(entry.name())) {
                    continue;
                }
                if (entry.isDirectory()) {
                    list(entry.path());
                } else if (entry.isFile()) {
                    files.add(entry.path());
                }
            }
        } catch (FsException e) {
            failures.add(e.getMessage());
        }
    }

    /** In chunks, so that a file may be larger than the heap. */
    private void hash(Path file) throws NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance(ALGORITHM);
        try {
            for (byte[] chunk : Fs.chunks(file)) {
                await(compute(() -> digest.update(chunk)));
                bytes += chunk.length;
            }
            hashes.put(root.relativize(file), HexFormat.of().formatHex(digest.digest()));
        } catch (FsException e) {
            failures.add(e.getMessage());
        }
    }
}

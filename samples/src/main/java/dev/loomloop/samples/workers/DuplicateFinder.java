package dev.loomloop.samples.workers;

import static dev.loomloop.api.Async.await;

import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.task.Concurrently;
import dev.loomloop.fs.Fs;
import dev.loomloop.fs.FsException;
import dev.loomloop.fs.Stats;
import dev.loomloop.workers.pool.WorkerPool;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds files with the same content. One loop owns it, so its bodies share plain collections with no locks. */
final class DuplicateFinder {
    private static final int IN_FLIGHT = 16;

    record Content(long size, String hash) {}

    private record Candidate(Path file, long size) {}

    private record Inode(long device, long number) {}

    private final Map<Long, List<Path>> bySize = new HashMap<>();
    private final Map<Content, List<Path>> byContent = new HashMap<>();
    private final Set<Inode> seen = new HashSet<>();
    private final List<String> skipped = new ArrayList<>();
    private int hashed;
    private int toHash;

    /** Call it from a body. After an abort, the other methods still give what was found so far. */
    void search(Path root) {
        list(root);
        hashCandidates();
    }

    private void list(Path root) {
        ArrayDeque<Path> folders = new ArrayDeque<>(List.of(root));
        while (!folders.isEmpty()) {
            Path folder = folders.pop();
            orSkip(() -> Concurrently.forEach(await(Fs.readdirWithTypes(folder)), IN_FLIGHT, entry -> {
                if (entry.isDirectory()) {
                    folders.push(entry.path());
                } else if (entry.isFile()) {
                    orSkip(() -> note(entry.path(), await(Fs.lstat(entry.path()))));
                }
            }));
        }
    }

    /** Only files that share their size with another need to be read. */
    private void hashCandidates() {
        List<Candidate> candidates = new ArrayList<>();
        bySize.forEach((size, files) -> {
            if (files.size() > 1) {
                files.forEach(file -> candidates.add(new Candidate(file, size)));
            }
        });
        toHash = candidates.size();
        try (var pool = WorkerPool.builder().build()) {
            Concurrently.forEach(candidates, IN_FLIGHT, candidate -> orSkip(() -> hash(candidate, pool)));
        }
    }

    private void hash(Candidate candidate, WorkerPool<?> pool) {
        Content content = new Content(candidate.size(), pool.call(candidate.file(), DuplicateFinder::sha256));
        byContent.computeIfAbsent(content, _ -> new ArrayList<>()).add(candidate.file());
        hashed++;
    }

    /** Empty files and further hard links waste no space. */
    private void note(Path file, Stats stats) {
        boolean firstLink = stats.nlink() < 2 || seen.add(new Inode(stats.dev(), stats.ino()));
        if (stats.size() > 0 && firstLink) {
            bySize.computeIfAbsent(stats.size(), _ -> new ArrayList<>()).add(file);
        }
    }

    /** Runs on a worker, which has a loop of its own. */
    private static String sha256(Path file) throws NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        try (AsyncStream<byte[]> chunks = Fs.chunks(file)) {
            chunks.forEach(digest::update);
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private void orSkip(Runnable step) {
        try {
            step.run();
        } catch (FsException unreadable) {
            skipped.add(String.valueOf(unreadable.getMessage()));
        }
    }

    String progress() {
        return toHash == 0 ? "listing: " + bySize.size() + " sizes" : "hashing: " + hashed + " of " + toHash + " files";
    }

    /** The groups of equal files, the largest files first. */
    List<Map.Entry<Content, List<Path>>> duplicates() {
        return byContent.entrySet().stream()
                .filter(group -> group.getValue().size() > 1)
                .sorted(Comparator.comparingLong(group -> -group.getKey().size()))
                .toList();
    }

    List<String> skipped() {
        return skipped;
    }
}

package dev.loomloop.fs.ops;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.fs.Dirent;
import dev.loomloop.fs.FsException;
import dev.loomloop.fs.error.Syscall;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One search for a shell pattern. It reads only directories that can hold a match, and each once, with all the points of
 * the pattern that have led to it. Made on the loop, and then run on the pool.
 */
public final class Glob {
    private final GlobPattern pattern;
    private final AbortSignal signal;
    private final List<Path> matches = new ArrayList<>();
    private final Deque<Path> toVisit = new ArrayDeque<>();
    private final Map<Path, Set<GlobPattern>> points = new HashMap<>();

    /** Throws an {@link IllegalArgumentException} for a malformed pattern. */
    public Glob(String pattern, AbortSignal signal) {
        this.pattern = GlobPattern.parse(pattern);
        this.signal = signal;
    }

    public List<Path> find(Path directory) {
        Metadata.stat(directory);
        reach(directory, pattern);
        for (Path path = toVisit.poll(); path != null; path = toVisit.poll()) {
            signal.throwIfAborted();
            if (Files.isDirectory(path)) {
                visit(path);
            }
            points.remove(path);
        }
        return matches.stream().sorted().distinct().toList();
    }

    private void reach(Path path, @Nullable GlobPattern point) {
        if (point == null) {
            return;
        }
        if (point.complete) {
            matches.add(path);
        }
        if (point.goesOn()) {
            points.computeIfAbsent(path, _ -> {
                        toVisit.add(path);
                        return new HashSet<>();
                    })
                    .add(point);
        }
    }

    private void visit(Path directory) {
        List<GlobPattern> here = pointsIn(directory);
        for (GlobPattern point : here) {
            point.literals.forEach((name, rest) -> {
                // After a **, the listing has the names.
                boolean toLookUp = point.descends ? name.equals("..") : !name.isEmpty();
                if (toLookUp && Files.exists(directory.resolve(name), NOFOLLOW_LINKS)) {
                    reach(directory.resolve(name), rest);
                }
            });
        }
        try {
            if (here.stream().anyMatch(point -> point.descends)) {
                for (Dirent entry : Listing.dirents(directory, signal)) {
                    match(entry.path(), entry.isDirectory(), here);
                }
            } else if (here.stream().anyMatch(point -> !point.wildcards.isEmpty())) {
                for (Path entry : Listing.paths(directory, signal)) {
                    match(entry, false, here);
                }
            }
        } catch (FsException error) {
            Syscall.rethrowUnlessGone(error);
        }
    }

    /** Those that have reached it, and those that follow from them without a name. */
    private List<GlobPattern> pointsIn(Path directory) {
        Set<GlobPattern> seen = requireNonNull(points.get(directory));
        List<GlobPattern> all = new ArrayList<>(seen);
        for (int i = 0; i < all.size(); i++) {
            for (GlobPattern next :
                    Arrays.asList(all.get(i).anyDepth, all.get(i).literals.get(""))) {
                if (next != null && seen.add(next)) {
                    all.add(next);
                    reach(directory, next);
                }
            }
        }
        return all;
    }

    private void match(Path entry, boolean canDescend, List<GlobPattern> here) {
        String name = String.valueOf(entry.getFileName());
        for (GlobPattern point : here) {
            if (point.descends) {
                reach(entry, point.literals.get(name));
                reach(entry, canDescend && !name.startsWith(".") ? point : null);
            }
            for (GlobPattern.Wildcard wildcard : point.wildcards.values()) {
                reach(entry, wildcard.matches(name) ? wildcard.rest() : null);
            }
        }
    }
}

package dev.loomloop.fs.ops;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.fs.Dirent;
import dev.loomloop.fs.FsException;
import dev.loomloop.fs.error.Code;
import dev.loomloop.fs.error.Syscall;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A shell pattern, matched one name at a time so that only directories which can hold a match are read. The JDK
 * matches each name; its own {@code **} would not match zero directories, and its wildcards would match dot files.
 */
public final class Glob {
    private static final Pattern INNERMOST_BRACES = Pattern.compile("(?<!\\\\)\\{([^{}]*)}");
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{\\\\]");
    private static final int MAX_ALTERNATIVES = 1024;

    private sealed interface Step {}

    private record Literal(String name) implements Step {}

    private record Wildcard(PathMatcher matcher, boolean matchesDotFiles) implements Step {}

    private record AnyDepth(boolean last) implements Step {}

    private final List<List<Step>> alternatives = new ArrayList<>();

    /** Throws an {@link IllegalArgumentException} for a malformed pattern. */
    public Glob(FileSystem fileSystem, String pattern) {
        add(fileSystem, pattern);
    }

    private void add(FileSystem fileSystem, String pattern) {
        Matcher braces = INNERMOST_BRACES.matcher(pattern);
        if (braces.find()) {
            for (String choice : braces.group(1).split(",", -1)) {
                add(fileSystem, pattern.substring(0, braces.start()) + choice + pattern.substring(braces.end()));
            }
        } else if (alternatives.size() == MAX_ALTERNATIVES) {
            throw new IllegalArgumentException("The pattern's braces make over " + MAX_ALTERNATIVES + " alternatives");
        } else {
            alternatives.add(parse(fileSystem, pattern));
        }
    }

    private static List<Step> parse(FileSystem fileSystem, String pattern) {
        List<Step> steps = new ArrayList<>();
        if (pattern.isEmpty()) {
            return steps;
        }
        if (pattern.startsWith("/")) {
            steps.add(new Literal("/"));
        }
        // A final slash leaves an empty name, which only a directory has.
        String[] names = pattern.split("/", -1);
        for (int i = 0; i < names.length; i++) {
            String name = names[i];
            if (name.equals("**")) {
                steps.add(new AnyDepth(i == names.length - 1));
            } else if (WILDCARD.matcher(name).find()) {
                PathMatcher matcher = fileSystem.getPathMatcher("glob:" + name.replace("[^", "[!"));
                steps.add(new Wildcard(matcher, name.startsWith(".")));
            } else {
                steps.add(new Literal(name.equals(".") ? "" : name));
            }
        }
        return steps;
    }

    public List<Path> find(Path directory, AbortSignal signal) {
        Metadata.stat(directory);
        Set<Path> all = new LinkedHashSet<>();
        for (List<Step> steps : alternatives) {
            Set<Path> reached = steps.isEmpty() ? Set.of() : Set.of(directory);
            for (Step step : steps) {
                Set<Path> next = new LinkedHashSet<>();
                for (Path path : reached) {
                    if (Files.isDirectory(path)) {
                        take(step, path, next, signal);
                    }
                }
                reached = next;
            }
            all.addAll(reached);
        }
        return all.stream().sorted().toList();
    }

    private static void take(Step step, Path directory, Set<Path> next, AbortSignal signal) {
        try {
            switch (step) {
                case Literal(String name) -> {
                    if (Files.exists(directory.resolve(name), NOFOLLOW_LINKS)) {
                        next.add(directory.resolve(name));
                    }
                }
                case Wildcard(PathMatcher matcher, boolean matchesDotFiles) -> {
                    for (Path entry : Directories.entries(directory, signal)) {
                        if ((matchesDotFiles || !isDotFile(entry)) && matcher.matches(entry.getFileName())) {
                            next.add(entry);
                        }
                    }
                }
                case AnyDepth(boolean last) -> descend(directory, last, next, signal);
            }
        } catch (FsException error) {
            if (!Syscall.hasCode(error, Code.ENOENT)) {
                throw error;
            }
        }
    }

    private static void descend(Path directory, boolean last, Set<Path> next, AbortSignal signal) {
        if (!last) {
            next.add(directory);
        }
        TreeWalk walk = new TreeWalk(directory, entry -> !isDotFile(entry.path()), signal);
        for (Dirent entry = walk.next(); entry != null; entry = walk.next()) {
            if ((last || entry.isDirectory()) && !isDotFile(entry.path())) {
                next.add(entry.path());
            }
        }
    }

    private static boolean isDotFile(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }
}

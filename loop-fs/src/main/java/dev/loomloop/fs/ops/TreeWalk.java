package dev.loomloop.fs.ops;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.fs.Dirent;
import dev.loomloop.fs.FsException;
import dev.loomloop.fs.error.Syscall;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that is below a directory, depth first and sorted, each directory before its content. It follows no link, skips
 * directories that vanish, and holds no descriptor between calls. For one thread at a time.
 */
public final class TreeWalk {
    private final Predicate<? super Dirent> enter;
    private final AbortSignal signal;
    private final Deque<Iterator<Dirent>> levels = new ArrayDeque<>();
    private @Nullable Path toEnter;

    public TreeWalk(Path root, Predicate<? super Dirent> enter, AbortSignal signal) {
        this.toEnter = root;
        this.enter = enter;
        this.signal = signal;
    }

    public static List<String> relativeNames(Path root, AbortSignal signal) {
        List<String> names = new ArrayList<>();
        int depth = root.toString().isEmpty() ? 0 : root.getNameCount();
        TreeWalk walk = new TreeWalk(root, _ -> true, signal);
        for (Dirent entry = walk.next(); entry != null; entry = walk.next()) {
            names.add(entry.path().subpath(depth, entry.path().getNameCount()).toString());
        }
        return List.copyOf(names);
    }

    /** Null at the end. */
    public @Nullable Dirent next() {
        if (toEnter != null) {
            descend(toEnter);
            toEnter = null;
        }
        while (!levels.isEmpty()) {
            signal.throwIfAborted();
            if (!levels.getLast().hasNext()) {
                levels.removeLast();
                continue;
            }
            Dirent entry = levels.getLast().next();
            toEnter = entry.isDirectory() && enter.test(entry) ? entry.path() : null;
            return entry;
        }
        return null;
    }

    private void descend(Path directory) {
        if (levels.isEmpty()) {
            levels.addLast(Listing.dirents(directory, signal).iterator());
            return;
        }
        try {
            // It may have gone since it was listed, or given its name to a link.
            levels.addLast(Listing.dirents(directory, signal, NOFOLLOW_LINKS).iterator());
        } catch (FsException error) {
            Syscall.rethrowUnlessGone(error);
        }
    }
}

package dev.loomloop.fs.watch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.fs.Dirent;
import dev.loomloop.fs.FileChange.Kind;
import dev.loomloop.fs.FsException;
import dev.loomloop.fs.error.Syscall;
import dev.loomloop.fs.ops.TreeWalk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The directories behind one watch. Guarded by {@link Hub#LOCK}. */
final class Watcher {
    private final Path root;
    private final boolean recursive;
    private final Changes changes;
    private final Map<WatchKey, Path> directories = new HashMap<>();

    /** In this order, all that is below a directory comes straight after it. */
    private final NavigableMap<Path, WatchKey> keys = new TreeMap<>(Watcher::compareByName);

    private @Nullable Hub hub;
    private boolean stopped;

    /** A file is watched through its directory, so that it is still seen after being replaced. */
    private @Nullable Path onlyName;

    Watcher(Path root, boolean recursive, Changes changes) {
        this.root = root;
        this.recursive = recursive;
        this.changes = changes;
    }

    private static int compareByName(Path first, Path second) {
        int shared = Math.min(first.getNameCount(), second.getNameCount());
        for (int i = 0; i < shared; i++) {
            int order = first.getName(i).compareTo(second.getName(i));
            if (order != 0) {
                return order;
            }
        }
        return first.getNameCount() - second.getNameCount();
    }

    @Nullable
    Path onlyName() {
        return onlyName;
    }

    void start() {
        synchronized (Hub.LOCK) {
            if (!stopped) {
                new Syscall("watch", root).run(this::subscribeRoot);
            }
        }
    }

    private void subscribeRoot() throws IOException {
        Path real = root.toRealPath();
        hub = Hub.acquire(root.getFileSystem());
        if (!Files.isDirectory(real)) {
            onlyName = real.getFileName();
            subscribe(requireNonNull(real.getParent()), root);
            return;
        }
        subscribe(root, root);
        if (recursive) {
            subscribeBelow(root, false);
        }
    }

    void stop() {
        synchronized (Hub.LOCK) {
            stopped = true;
            suspend();
        }
    }

    void resume() {
        synchronized (Hub.LOCK) {
            start();
            changes.report(Kind.OVERFLOW, root);
        }
    }

    void suspend() {
        synchronized (Hub.LOCK) {
            Hub leaving = hub;
            if (leaving != null) {
                List.copyOf(directories.keySet()).forEach(this::unsubscribe);
                hub = null;
                leaving.release();
            }
        }
    }

    private void subscribe(Path directory, Path reportedAs) throws IOException {
        WatchKey key = requireNonNull(hub).subscribe(directory, this);
        // A directory that was moved keeps its key.
        Path before = directories.put(key, reportedAs);
        if (before != null) {
            keys.remove(before, key);
        }
        keys.put(reportedAs, key);
    }

    private void unsubscribe(WatchKey key) {
        keys.remove(directories.remove(key), key);
        requireNonNull(hub).unsubscribe(key, this);
    }

    /** The walk reads a directory only after giving it, so each entry is either found here or causes an event. */
    private void subscribeBelow(Path directory, boolean report) {
        TreeWalk walk = new TreeWalk(directory, entry -> subscribeIfThere(entry.path()), AbortSignal.never());
        try {
            for (Dirent entry = walk.next(); entry != null; entry = walk.next()) {
                if (report) {
                    changes.report(Kind.CREATED, entry.path());
                }
            }
        } catch (FsException error) {
            Syscall.rethrowUnlessGone(error);
        }
    }

    private boolean subscribeIfThere(Path directory) {
        try {
            new Syscall("watch", directory).run(() -> subscribe(directory, directory));
            return true;
        } catch (FsException error) {
            Syscall.rethrowUnlessGone(error);
            return false;
        }
    }

    void onEvent(WatchKey key, WatchEvent<?> event) {
        try {
            onEvent(requireNonNull(directories.get(key)), event);
        } catch (RuntimeException | Error error) {
            changes.fail(error);
        }
    }

    private void onEvent(Path directory, WatchEvent<?> event) {
        if (!(event.context() instanceof Path name)) {
            // Among the lost events may be new directories.
            if (recursive && onlyName == null) {
                subscribeBelow(directory, false);
            }
            changes.report(Kind.OVERFLOW, directory);
        } else if (onlyName == null) {
            onChange(kindOf(event), directory.resolve(name));
        } else {
            changes.report(kindOf(event), root);
        }
    }

    private static Kind kindOf(WatchEvent<?> event) {
        if (event.kind().equals(ENTRY_CREATE)) {
            return Kind.CREATED;
        }
        return event.kind().equals(ENTRY_DELETE) ? Kind.DELETED : Kind.MODIFIED;
    }

    private void onChange(Kind kind, Path path) {
        if (kind == Kind.DELETED && keys.containsKey(path)) {
            keys.tailMap(path).entrySet().stream()
                    .takeWhile(entry -> entry.getKey().startsWith(path))
                    .map(Map.Entry::getValue)
                    .toList()
                    .forEach(this::unsubscribe);
        }
        boolean entered =
                recursive && kind == Kind.CREATED && Files.isDirectory(path, NOFOLLOW_LINKS) && subscribeIfThere(path);
        changes.report(kind, path);
        if (entered) {
            subscribeBelow(path, true);
        }
    }

    void onGone(WatchKey key) {
        Path directory = requireNonNull(directories.get(key));
        unsubscribe(key);
        if (directory.equals(root)) {
            if (onlyName == null) {
                changes.report(Kind.DELETED, root);
            }
            changes.end();
        }
    }
}

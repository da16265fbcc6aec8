package dev.loomloop.fs.watch;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;
import static java.util.Objects.requireNonNull;

import dev.loomloop.fs.pool.Threads;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one watch service of a file system, since Linux allows a user only 128. It lives while it has watchers.
 * {@link #LOCK} guards all state in this package; only the pool and the hub's own thread take it, never a loop.
 */
final class Hub {
    static final Object LOCK = new Object();

    private static final Map<FileSystem, Hub> HUBS = new HashMap<>();

    private final FileSystem fileSystem;
    private final WatchService service;

    /** Each directory's watchers, by the one name that they want, or by null if they want all. */
    private final Map<WatchKey, Map<@Nullable Path, Set<Watcher>>> watchers = new HashMap<>();

    private int users;

    private Hub(FileSystem fileSystem) throws IOException {
        this.fileSystem = fileSystem;
        this.service = fileSystem.newWatchService();
    }

    static Hub acquire(FileSystem fileSystem) throws IOException {
        Hub hub = HUBS.get(fileSystem);
        if (hub == null) {
            hub = new Hub(fileSystem);
            Threads.platform("watch", hub::dispatch).start();
            HUBS.put(fileSystem, hub);
        }
        hub.users++;
        return hub;
    }

    void release() throws IOException {
        if (--users == 0) {
            HUBS.remove(fileSystem);
            service.close();
        }
    }

    /** One directory has one key, whoever asks and by whatever name. */
    WatchKey subscribe(Path directory, Watcher watcher) throws IOException {
        WatchKey key = directory.register(service, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
        watchers.computeIfAbsent(key, _ -> new HashMap<>())
                .computeIfAbsent(watcher.onlyName(), _ -> new LinkedHashSet<>())
                .add(watcher);
        return key;
    }

    void unsubscribe(WatchKey key, Watcher watcher) {
        Map<@Nullable Path, Set<Watcher>> byName = requireNonNull(watchers.get(key));
        Set<Watcher> ofName = requireNonNull(byName.get(watcher.onlyName()));
        ofName.remove(watcher);
        if (ofName.isEmpty()) {
            byName.remove(watcher.onlyName());
        }
        if (byName.isEmpty()) {
            watchers.remove(key);
            key.cancel();
        }
    }

    private void dispatch() {
        while (true) {
            try {
                dispatch(service.take());
            } catch (InterruptedException notFromThisLibrary) {
                // The watchers still need their events.
            } catch (ClosedWatchServiceException released) {
                return;
            }
        }
    }

    private void dispatch(WatchKey key) {
        synchronized (LOCK) {
            List<WatchEvent<?>> events = key.pollEvents();
            boolean valid = key.reset();
            for (WatchEvent<?> event : events) {
                concerned(key, event.context()).forEach(watcher -> watcher.onEvent(key, event));
            }
            if (!valid) {
                concerned(key, null).forEach(watcher -> watcher.onGone(key));
            }
        }
    }

    /** A copy, since watchers come and go as they are told. What has no name concerns them all. */
    private List<Watcher> concerned(WatchKey key, @Nullable Object name) {
        Map<@Nullable Path, Set<Watcher>> byName = watchers.get(key);
        if (byName == null) {
            return List.of();
        }
        Stream<Set<Watcher>> groups = name instanceof Path path
                ? Stream.of(byName.getOrDefault(null, Set.of()), byName.getOrDefault(path, Set.of()))
                : byName.values().stream();
        return groups.flatMap(Set::stream).toList();
    }
}

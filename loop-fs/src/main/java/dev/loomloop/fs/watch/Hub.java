package dev.loomloop.fs.watch;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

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

/**
 * The one watch service of a file system, since Linux allows a user only 128. It lives while it has watchers.
 * {@link #LOCK} guards all state in this package; only the pool and the hub's own thread take it, never a loop.
 */
final class Hub {
    static final Object LOCK = new Object();

    private static final Map<FileSystem, Hub> HUBS = new HashMap<>();

    private final FileSystem fileSystem;
    private final WatchService service;
    private final Map<WatchKey, Set<Watcher>> watchers = new HashMap<>();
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
        watchers.computeIfAbsent(key, _ -> new LinkedHashSet<>()).add(watcher);
        return key;
    }

    void unsubscribe(WatchKey key, Watcher watcher) {
        Set<Watcher> ofKey = watchers.get(key);
        if (ofKey != null && ofKey.remove(watcher) && ofKey.isEmpty()) {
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
            for (Watcher watcher : List.copyOf(watchers.getOrDefault(key, Set.of()))) {
                watcher.onEvents(key, events, valid);
            }
        }
    }
}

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
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one watch service of a file system, since Linux allows a user only 128. It lives while it has watchers,
 * and a second longer: making and ending one costs many times what a watch does.
 * {@link #LOCK} guards all state in this package; only the pool and the hub's own thread take it, never a loop.
 */
final class Hub {
    static final Object LOCK = new Object();

    private static final Map<FileSystem, Hub> HUBS = new HashMap<>();

    private static final long KEEP_ALIVE_SECONDS = 1;

    private final FileSystem fileSystem;
    private final WatchService service;
    private final Thread dispatcher;

    /** Each directory's watchers, by the one name that they want, or by null if they want all. */
    private final Map<WatchKey, Map<@Nullable Path, Set<Watcher>>> watchers = new HashMap<>();

    private int users;

    private Hub(FileSystem fileSystem) throws IOException {
        this.fileSystem = fileSystem;
        this.service = fileSystem.newWatchService();
        this.dispatcher = Threads.platform("watch", this::dispatch);
    }

    static Hub acquire(FileSystem fileSystem) throws IOException {
        Hub hub = HUBS.get(fileSystem);
        if (hub == null) {
            hub = new Hub(fileSystem);
            hub.dispatcher.start();
            HUBS.put(fileSystem, hub);
        }
        hub.users++;
        return hub;
    }

    void release() {
        if (--users == 0) {
            dispatcher.interrupt();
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
                WatchKey key = isUsed() ? service.take() : service.poll(KEEP_ALIVE_SECONDS, TimeUnit.SECONDS);
                if (key != null) {
                    dispatch(key);
                } else if (retireIfUnused()) {
                    service.close();
                    return;
                }
            } catch (InterruptedException toCountTheUsersAgain) {
                // The last one has left.
            } catch (ClosedWatchServiceException | IOException nothingMoreWillCome) {
                retire();
                return;
            }
        }
    }

    private boolean isUsed() {
        synchronized (LOCK) {
            return users > 0;
        }
    }

    private boolean retireIfUnused() {
        synchronized (LOCK) {
            return users == 0 && retire();
        }
    }

    private boolean retire() {
        synchronized (LOCK) {
            return HUBS.remove(fileSystem, this);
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

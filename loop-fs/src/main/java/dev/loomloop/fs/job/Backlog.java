package dev.loomloop.fs.job;

import dev.loomloop.api.spi.Engine;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** The jobs that one loop has in flight: their number, and a lane for each path being changed. Owned by that loop. */
final class Backlog {
    private static final Map<Engine, Backlog> OF_LOOP = new ConcurrentHashMap<>();

    private final Map<Path, Place> places = new HashMap<>();
    private int inFlight;

    /** The lane of one path, which is forgotten when its last job has settled. */
    final class Place {
        final Path path;
        final Lane lane = new Lane();
        private int jobs;

        private Place(Path path) {
            this.path = path;
        }

        boolean isOccupied() {
            return jobs > 0;
        }

        void occupy() {
            jobs++;
        }

        void vacate() {
            if (--jobs == 0) {
                places.remove(path);
            }
        }
    }

    private Backlog() {}

    static Backlog of(Engine engine) {
        Backlog backlog = OF_LOOP.get(engine);
        if (backlog == null) {
            backlog = new Backlog();
            OF_LOOP.put(engine, backlog);
            engine.onEnd(_ -> OF_LOOP.remove(engine));
        }
        return backlog;
    }

    /** It throws at the call, so that writes which nobody awaits stop at the first refusal and leave no gap. */
    void checkRoom(String operation, int limit) {
        if (inFlight >= limit) {
            throw new RejectedExecutionException(operation + " is refused: this loop already has " + limit
                    + " file operations in flight. Await some before starting more, or raise loomloop.fs.maxPending.");
        }
    }

    void add() {
        inFlight++;
    }

    void remove() {
        inFlight--;
    }

    /** The place for a job that changes the path. */
    Place toChange(Path path) {
        return places.computeIfAbsent(key(path), Place::new);
    }

    /** The place for a job that only looks at the path, or null if no change is in flight. */
    @Nullable
    Place toLook(Path path) {
        return places.isEmpty() ? null : places.get(key(path));
    }

    private static Path key(Path path) {
        return path.toAbsolutePath().normalize();
    }
}

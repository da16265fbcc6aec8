package dev.loomloop.fs.job;

import dev.loomloop.api.spi.Engine;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A lane for each path that one loop is changing. Owned by that loop. */
final class PathLanes {
    private static final Map<Engine, PathLanes> OF_LOOP = new ConcurrentHashMap<>();

    private final Map<Path, Place> places = new HashMap<>();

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

    private PathLanes() {}

    /** The place for a job that changes the path. */
    static Place toChange(Engine engine, Path path) {
        PathLanes owner = OF_LOOP.get(engine);
        if (owner == null) {
            owner = new PathLanes();
            OF_LOOP.put(engine, owner);
            engine.onEnd(_ -> OF_LOOP.remove(engine));
        }
        return owner.place(key(path));
    }

    /** The place for a job that only looks at the path, or null if no change is in flight. */
    static @Nullable Place toLook(Engine engine, Path path) {
        PathLanes owner = OF_LOOP.get(engine);
        return owner == null || owner.places.isEmpty() ? null : owner.places.get(key(path));
    }

    private Place place(Path key) {
        return places.computeIfAbsent(key, Place::new);
    }

    private static Path key(Path path) {
        return path.toAbsolutePath().normalize();
    }
}

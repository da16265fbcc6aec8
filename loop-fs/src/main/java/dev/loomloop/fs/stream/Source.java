package dev.loomloop.fs.stream;

import java.time.Duration;
import java.util.List;

/** The blocking side of a stream. It opens what it needs in its first {@link #fill}. */
public interface Source<T> {
    /** Adds the next items, and returns false if they are the last. On the pool, one call at a time. */
    boolean fill(List<T> items);

    /** Frees it, and ends a read that is blocked. On the pool, possibly during a {@link #fill} and more than once. */
    void close();

    /** How long to wait after the last {@link #fill} before the next. */
    default Duration pause() {
        return Duration.ZERO;
    }
}

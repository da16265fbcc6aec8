package dev.loomloop.fs;

import java.nio.file.Path;

/**
 * Something that {@link Fs#watch} has seen.
 *
 * @param kind what happened
 * @param path the watched path as it was given, followed by the way to what changed
 */
public record FileChange(Kind kind, Path path) {
    /** What happened. Node calls the first two {@code rename}, and the third {@code change}. */
    public enum Kind {
        /** It was made, or moved here. */
        CREATED,
        /** It was removed, or moved away. */
        DELETED,
        /** Its content or attributes changed. */
        MODIFIED,
        /** Changes at or below the path were lost, so look at it afresh. */
        OVERFLOW
    }
}

import org.jspecify.annotations.NullMarked;

/** Node's file operations as promises and streams, with its error codes. */
@NullMarked
module dev.loomloop.fs {
    requires transitive dev.loomloop.api;

    exports dev.loomloop.fs;
}

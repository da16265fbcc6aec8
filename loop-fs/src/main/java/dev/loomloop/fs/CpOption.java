package dev.loomloop.fs;

/** How {@link Fs#cp} works. */
public enum CpOption {
    /** Copies a directory with all that is in it. */
    RECURSIVE,
    /** Copies what links point to, instead of the links. */
    DEREFERENCE,
    /** Leaves files that exist alone: Node's {@code force: false}. */
    SKIP_EXISTING,
    /** Fails with {@code ERR_FS_CP_EEXIST} if the destination exists, even as an empty directory. */
    ERROR_ON_EXIST,
    /** Gives each file and directory the times of its source. */
    PRESERVE_TIMESTAMPS,
    /** Keeps a link's relative target as it is, instead of making it absolute. */
    VERBATIM_SYMLINKS
}

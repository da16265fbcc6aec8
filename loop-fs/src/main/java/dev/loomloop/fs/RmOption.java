package dev.loomloop.fs;

/** How {@link Fs#rm} works. */
public enum RmOption {
    /** Removes a directory with all that is in it. */
    RECURSIVE,
    /** A missing path is no error. */
    FORCE
}

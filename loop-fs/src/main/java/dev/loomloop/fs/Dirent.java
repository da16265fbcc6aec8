package dev.loomloop.fs;

import java.nio.file.Path;

/**
 * An entry of a directory.
 *
 * @param path the directory as it was given, followed by the way to the entry
 * @param type what the entry itself is: a link is not followed
 */
public record Dirent(Path path, FileType type) {
    /** The last part of the path. */
    public String name() {
        return String.valueOf(path.getFileName());
    }

    /** Whether it is a regular file. */
    public boolean isFile() {
        return type == FileType.FILE;
    }

    /** Whether it is a directory. */
    public boolean isDirectory() {
        return type == FileType.DIRECTORY;
    }

    /** Whether it is a symbolic link. */
    public boolean isSymbolicLink() {
        return type == FileType.SYMBOLIC_LINK;
    }
}

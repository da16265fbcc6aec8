package dev.loomloop.fs;

import java.time.Instant;

/**
 * What {@code stat} tells of a file. A file system without POSIX attributes gives only the type, size and times.
 *
 * @param dev the device that holds it
 * @param ino its number on that device
 * @param mode its type and permission bits
 * @param nlink how many hard links it has
 * @param uid its owner
 * @param gid its group
 * @param rdev the device that it stands for, if it is one
 * @param size its length in bytes
 * @param atime when it was last read
 * @param mtime when its content last changed
 * @param ctime when its content or attributes last changed
 * @param birthtime when it was made, or {@code mtime} where that is not kept
 */
public record Stats(
        long dev,
        long ino,
        int mode,
        int nlink,
        int uid,
        int gid,
        long rdev,
        long size,
        Instant atime,
        Instant mtime,
        Instant ctime,
        Instant birthtime) {

    /** What it is. */
    public FileType type() {
        return FileType.ofMode(mode);
    }

    /** The mode without the type, as {@code chmod} takes it. */
    public int permissions() {
        return mode & 07777;
    }

    /** Whether it is a regular file. */
    public boolean isFile() {
        return type() == FileType.FILE;
    }

    /** Whether it is a directory. */
    public boolean isDirectory() {
        return type() == FileType.DIRECTORY;
    }

    /** Whether it is a symbolic link, which only {@code lstat} can tell. */
    public boolean isSymbolicLink() {
        return type() == FileType.SYMBOLIC_LINK;
    }

    /** Whether both describe one file, under whatever names. False where files have no numbers. */
    public boolean isSameFile(Stats other) {
        return ino != 0 && ino == other.ino && dev == other.dev;
    }
}

package dev.loomloop.fs;

/** What a path is. */
public enum FileType {
    /** A regular file. */
    FILE,
    /** A directory. */
    DIRECTORY,
    /** A symbolic link that was not followed. */
    SYMBOLIC_LINK,
    /** A named pipe. */
    FIFO,
    /** A Unix domain socket. */
    SOCKET,
    /** A block device. */
    BLOCK_DEVICE,
    /** A character device. */
    CHARACTER_DEVICE,
    /** Something that the file system does not tell apart. */
    OTHER;

    /** The type that the high bits of a POSIX mode name. */
    public static FileType ofMode(int mode) {
        return switch (mode & 0170000) {
            case 0100000 -> FILE;
            case 0040000 -> DIRECTORY;
            case 0120000 -> SYMBOLIC_LINK;
            case 0010000 -> FIFO;
            case 0140000 -> SOCKET;
            case 0060000 -> BLOCK_DEVICE;
            case 0020000 -> CHARACTER_DEVICE;
            default -> OTHER;
        };
    }
}

package dev.loomloop.fs.error;

import java.util.List;

/** Node's error codes, with a description and what C libraries call them in English. */
public enum Code {
    EACCES("permission denied", "Permission denied"),
    EAGAIN("resource temporarily unavailable", "Resource temporarily unavailable"),
    EBADF("bad file descriptor", "Bad file descriptor"),
    EBUSY("resource busy or locked", "Device or resource busy", "Resource busy"),
    EDQUOT("disk quota exceeded", "Disk quota exceeded", "Disc quota exceeded", "Quota exceeded"),
    EEXIST("file already exists", "File exists"),
    EFBIG("file too large", "File too large"),
    EINVAL("invalid argument", "Invalid argument"),
    EIO("i/o error", "Input/output error", "I/O error"),
    EISDIR("illegal operation on a directory", "Is a directory"),
    ELOOP("too many symbolic links encountered", "Too many levels of symbolic links", "Symbolic link loop"),
    EMFILE(
            "too many open files",
            "Too many open files",
            "No file descriptors available",
            "User limit of inotify instances reached or too many open files"),
    EMLINK("too many links", "Too many links"),
    ENAMETOOLONG("name too long", "File name too long", "Filename too long"),
    ENFILE("file table overflow", "Too many open files in system"),
    ENODEV("no such device", "No such device"),
    ENOENT("no such file or directory", "No such file or directory"),
    ENOMEM("not enough memory", "Cannot allocate memory", "Out of memory"),
    ENOSPC("no space left on device", "No space left on device", "User limit of inotify watches reached"),
    ENOTDIR("not a directory", "Not a directory"),
    ENOTEMPTY("directory not empty", "Directory not empty"),
    ENOTSUP("operation not supported", "Operation not supported", "Not supported"),
    ENXIO("no such device or address", "No such device or address"),
    EPERM("operation not permitted", "Operation not permitted"),
    EPIPE("broken pipe", "Broken pipe"),
    EROFS("read-only file system", "Read-only file system"),
    ESPIPE("invalid seek", "Illegal seek", "Invalid seek"),
    ESTALE("the file has been replaced since it was opened", "Stale file handle"),
    ETXTBSY("text file is busy", "Text file busy"),
    EXDEV("cross-device link not permitted", "Invalid cross-device link", "Cross-device link"),
    ERR_FS_CP_DIR_TO_NON_DIR("cannot overwrite a non-directory with a directory"),
    ERR_FS_CP_EEXIST("the destination already exists"),
    ERR_FS_CP_EINVAL("cannot copy something onto or into itself"),
    ERR_FS_CP_FIFO_PIPE("cannot copy a FIFO"),
    ERR_FS_CP_NON_DIR_TO_DIR("cannot overwrite a directory with a non-directory"),
    ERR_FS_CP_SOCKET("cannot copy a socket"),
    ERR_FS_EISDIR("the path is a directory, which needs the RECURSIVE option"),
    ERR_FS_FILE_TOO_LARGE("the file is too large for one array in this heap (stream it with Fs.chunks or Fs.lines)"),
    ERR_FS_LINE_TOO_LONG("a line is longer than the limit (stream the bytes with Fs.chunks)"),
    UNKNOWN("unknown error");

    final String description;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> englishTexts;

    Code(String description, String... englishTexts) {
        this.description = description;
        this.englishTexts = List.of(englishTexts);
    }

    static Code ofEnglish(String text) {
        for (Code code : values()) {
            if (code.englishTexts.contains(text)) {
                return code;
            }
        }
        return UNKNOWN;
    }
}

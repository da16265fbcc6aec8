package dev.loomloop.fs.error;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.NotLinkException;
import java.nio.file.Path;
import java.util.Objects;

/** Finds the code of a JDK exception, which has no errno: by its class, else its text, else the circumstances. */
final class Diagnosis {
    /** The JDK adds this, untranslated, to the text of ELOOP. */
    private static final String LOOP_SUFFIX = " or unable to access attributes of symbolic link";

    private Diagnosis() {}

    static Code of(IOException error, Syscall call) {
        return switch (error) {
            case NoSuchFileException _ -> missing(call);
            case AccessDeniedException _ -> Code.EACCES;
            case FileAlreadyExistsException _ -> Code.EEXIST;
            case NotDirectoryException _ -> Code.ENOTDIR;
            case DirectoryNotEmptyException _ -> Code.ENOTEMPTY;
            case NotLinkException _ -> Code.EINVAL;
            case FileSystemLoopException _ -> Code.ELOOP;
            case AtomicMoveNotSupportedException _ -> Code.EXDEV;
            case ClosedChannelException _ -> Code.EBADF;
            default -> ofText(textOf(error), call);
        };
    }

    static String textOf(IOException error) {
        String text = error instanceof FileSystemException detailed ? detailed.getReason() : error.getMessage();
        return Objects.requireNonNullElse(text, "");
    }

    private static Code ofText(String text, Syscall call) {
        if (text.endsWith(LOOP_SUFFIX)) {
            return Code.ELOOP;
        }
        Code code = Code.ofEnglish(text);
        if (code == Code.UNKNOWN) {
            code = Translations.recognise(text);
        }
        return code == Code.UNKNOWN ? Circumstances.explain(call) : code;
    }

    /** The JDK's stat and access report ENOTDIR as ENOENT. Its readlink does not, nor, for a link's target, its realpath. */
    private static Code missing(Syscall call) {
        Path path = call.path();
        if (path == null || call.name().equals("open") || call.dest() != null) {
            return Code.ENOENT;
        }
        try {
            Files.readSymbolicLink(path);
            if (!call.name().equals("lstat")) {
                var _ = path.toRealPath();
            }
            return Code.ENOENT;
        } catch (IOException error) {
            return error.getClass() == FileSystemException.class && ofText(textOf(error), call) == Code.ENOTDIR
                    ? Code.ENOTDIR
                    : Code.ENOENT;
        }
    }
}

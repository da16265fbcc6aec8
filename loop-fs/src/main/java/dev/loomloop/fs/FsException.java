package dev.loomloop.fs;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A failed file operation, described as Node describes it. Its cause is the JDK's exception, if there was one. When it
 * is awaited, its stack trace also shows the awaiting code.
 */
public final class FsException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String code;
    private final String syscall;
    private final transient @Nullable Path path;
    private final transient @Nullable Path dest;

    /** An exception whose message has Node's form: {@code CODE: text, syscall 'path' -> 'dest'}. */
    public FsException(
            String code,
            String text,
            String syscall,
            @Nullable Path path,
            @Nullable Path dest,
            @Nullable Throwable cause) {
        super(
                code + ": " + text + ", " + syscall + (path == null ? "" : " '" + path + "'")
                        + (dest == null ? "" : " -> '" + dest + "'"),
                cause);
        this.code = code;
        this.syscall = syscall;
        this.path = path;
        this.dest = dest;
    }

    private FsException(FsException original) {
        super(original.getMessage(), original.getCause());
        this.code = original.code;
        this.syscall = original.syscall;
        this.path = original.path;
        this.dest = original.dest;
    }

    FsException copy() {
        return new FsException(this);
    }

    /** Node's code, such as {@code ENOENT}, in any locale; {@code UNKNOWN} if the cause cannot be told. */
    public String code() {
        return code;
    }

    /** Node's name for the step that failed, such as {@code open}. */
    public String syscall() {
        return syscall;
    }

    /** The path that the step was given, or null if it had none. */
    public @Nullable Path path() {
        return path;
    }

    /** The second path of a step that takes two, or null. */
    public @Nullable Path dest() {
        return dest;
    }
}

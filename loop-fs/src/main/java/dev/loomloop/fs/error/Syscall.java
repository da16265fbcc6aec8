package dev.loomloop.fs.error;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Block;
import dev.loomloop.api.Body;
import dev.loomloop.fs.FsException;
import java.io.IOException;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One step of an operation, under Node's name for it. It turns the JDK's failures into {@link FsException}. */
public record Syscall(
        String name, @Nullable Path path, @Nullable Path dest) {
    public Syscall(String name, @Nullable Path path) {
        this(name, path, null);
    }

    public <T extends @Nullable Object> T call(Body<T, IOException> step) {
        try {
            return step.call();
        } catch (IOException error) {
            throw failure(error);
        } catch (DirectoryIteratorException error) {
            throw failure(requireNonNull(error.getCause()));
        } catch (NonReadableChannelException | NonWritableChannelException error) {
            throw failure(Code.EBADF, error);
        } catch (UnsupportedOperationException error) {
            throw failure(Code.ENOTSUP, error);
        }
    }

    public void run(Block<IOException> step) {
        this.<@Nullable Void>call(() -> {
            step.run();
            return null;
        });
    }

    /** It may look at the file system, so it is for the pool. */
    public FsException failure(IOException cause) {
        return failure(Diagnosis.of(cause, this), cause);
    }

    public FsException failure(Code code) {
        return failure(code, null);
    }

    public FsException failure(Code code, @Nullable Throwable cause) {
        String text = code == Code.UNKNOWN && cause != null ? cause.toString() : code.description;
        return new FsException(code.name(), text, name, path, dest, cause);
    }

    public static boolean hasCode(FsException error, Code code) {
        return error.code().equals(code.name());
    }

    /** For work on a directory that others may remove or replace meanwhile. */
    public static void rethrowUnlessGone(FsException error) {
        if (!hasCode(error, Code.ENOENT) && !hasCode(error, Code.ENOTDIR)) {
            throw error;
        }
    }
}

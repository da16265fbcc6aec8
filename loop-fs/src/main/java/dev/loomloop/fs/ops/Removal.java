package dev.loomloop.fs.ops;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.fs.FsException;
import dev.loomloop.fs.RmOption;
import dev.loomloop.fs.Stats;
import dev.loomloop.fs.error.Code;
import dev.loomloop.fs.error.Syscall;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Node's {@code rm}. It enters only what the kernel has refused to remove as a full directory, so never a link. */
public final class Removal {
    private Removal() {}

    public static void rm(Path path, Set<RmOption> options, AbortSignal signal) {
        // To the JDK the empty path is the working directory, which nobody means to remove.
        if (path.toString().isEmpty()) {
            if (options.contains(RmOption.FORCE)) {
                return;
            }
            throw new Syscall("lstat", path).failure(Code.ENOENT);
        }
        Stats stats = options.contains(RmOption.FORCE)
                ? Metadata.statIfExists(path, NOFOLLOW_LINKS)
                : Metadata.stat(path, NOFOLLOW_LINKS);
        if (stats == null) {
            return;
        }
        if (stats.isDirectory() && !options.contains(RmOption.RECURSIVE)) {
            throw new Syscall("rm", path).failure(Code.ERR_FS_EISDIR);
        }
        // The way there leads through what is to be removed, so the work would stop half done.
        if (path.endsWith("..")) {
            throw new Syscall("rmdir", path).failure(Code.EINVAL);
        }
        remove(path, signal);
    }

    /** The depth is bounded by the longest path that the kernel takes. */
    private static void remove(Path path, AbortSignal signal) {
        signal.throwIfAborted();
        try {
            Files.deleteIfExists(path);
        } catch (DirectoryNotEmptyException full) {
            removeContent(path, signal);
            new Syscall("rmdir", path).run(() -> Files.deleteIfExists(path));
        } catch (IOException error) {
            throw new Syscall(Files.isDirectory(path, NOFOLLOW_LINKS) ? "rmdir" : "unlink", path).failure(error);
        }
    }

    private static void removeContent(Path directory, AbortSignal signal) {
        try {
            // The directory is closed before any below it is opened, so depth takes no descriptors.
            List<Path> left = Listing.scan(
                    directory, signal, (listing, entry) -> listing.tryUnlink(entry) ? null : entry, NOFOLLOW_LINKS);
            for (Path entry : left) {
                remove(entry, signal);
            }
        } catch (FsException error) {
            if (!Syscall.hasCode(error, Code.ENOENT)) {
                throw error;
            }
        }
    }
}

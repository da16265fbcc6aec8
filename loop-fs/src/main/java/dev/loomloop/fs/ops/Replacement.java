package dev.loomloop.fs.ops;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.fs.FsException;
import dev.loomloop.fs.Stats;
import dev.loomloop.fs.error.Code;
import dev.loomloop.fs.error.Syscall;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Replaces a file so that readers, and the disk after a crash, have all of the old content or all of the new. */
public final class Replacement {
    private Replacement() {}

    public static void replace(Path path, byte[] data, AbortSignal signal) {
        Stats old = Metadata.statIfExists(path);
        if (old != null && !old.isFile()) {
            throw new Syscall("open", path).failure(old.isDirectory() ? Code.EISDIR : Code.EINVAL);
        }
        Path target = followLinks(path);
        through(target, temporary -> {
            writeDurably(path, temporary, old, data, signal);
            signal.throwIfAborted();
        });
        syncDirectory(target.toAbsolutePath().resolveSibling("."));
    }

    /** Unlike realpath this also follows a dangling link. The stat before it has ruled out a cycle. */
    private static Path followLinks(Path path) {
        return Files.isSymbolicLink(path) ? followLinks(path.resolveSibling(Names.readlink(path))) : path;
    }

    /** Has something made under a temporary name beside the target, and renames it. A failure leaves nothing. */
    static void through(Path target, Consumer<Path> make) {
        Path temporary = target.resolveSibling(".loomloop-" + Names.randomSuffix(12) + ".tmp");
        try {
            make.accept(temporary);
            Names.rename(temporary, target);
        } catch (RuntimeException | Error error) {
            try {
                Files.deleteIfExists(temporary);
            } catch (IOException alsoFailed) {
                error.addSuppressed(alsoFailed);
            }
            throw error;
        }
    }

    private static void writeDurably(Path path, Path temporary, @Nullable Stats old, byte[] data, AbortSignal signal) {
        var mode = Permissions.initialMode(temporary, old == null ? 0666 : 0600);
        try (FileChannel channel =
                new Syscall("open", path).call(() -> FileChannel.open(temporary, OpenFlags.FOR_NEW.options(), mode))) {
            Transfers.write(channel, Transfers.CURSOR, ByteBuffer.wrap(data), signal);
            if (old != null) {
                // The owner first, because a change of owner clears the set-id bits.
                keepOwner(old, temporary);
                Permissions.copyMode(old, temporary);
            }
            new Syscall("fsync", path).run(() -> channel.force(true));
        } catch (IOException error) {
            throw new Syscall("write", path).failure(error);
        }
    }

    /** As far as this user may: any member may set the group, and only root the owner. */
    private static void keepOwner(Stats old, Path temporary) {
        try {
            Permissions.chown(temporary, -1, old.gid());
            Permissions.chown(temporary, old.uid(), -1);
        } catch (FsException notAllowed) {
            return;
        }
    }

    private static void syncDirectory(Path directory) {
        if (Metadata.isUnix(directory)) {
            new Syscall("fsync", directory).run(() -> {
                try (FileChannel channel = FileChannel.open(directory)) {
                    channel.force(true);
                }
            });
        }
    }
}

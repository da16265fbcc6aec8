package dev.loomloop.fs.ops;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.fs.FsException;
import dev.loomloop.fs.Stats;
import dev.loomloop.fs.error.Syscall;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Node's {@code copyFile}. The JDK's copy would delete the destination first, and replace a link there. */
public final class FileCopy {
    /** How much the kernel copies between two looks at the signal. */
    private static final long STRETCH = 16 << 20;

    private FileCopy() {}

    public static void copy(Path from, Path to, OpenFlags flags, AbortSignal signal) {
        new Syscall("copyfile", from, to).run(() -> {
            try (FileChannel source = FileChannel.open(from)) {
                Stats stats = Metadata.readStats(from);
                if (stats.isDirectory()) {
                    checkDestination(to, flags);
                }
                // The destination is not touched until the source has proved readable.
                ByteBuffer first = Transfers.read(source, Transfers.CURSOR, Transfers.CHUNK);
                boolean exists = Files.exists(to);
                if (exists && flags.equals(OpenFlags.FOR_WRITE) && Files.isSameFile(from, to)) {
                    return;
                }
                try (FileChannel dest =
                        FileChannel.open(to, flags.options(), Permissions.initialMode(to, stats.mode()))) {
                    if (!exists || Files.isRegularFile(to)) {
                        copyMode(stats, to);
                    }
                    transfer(source, stats.size(), first, dest, signal);
                }
            }
        });
    }

    /** Node opens the destination before it reads, so a bad destination is the error that it reports. */
    private static void checkDestination(Path to, OpenFlags flags) throws IOException {
        if (flags.equals(OpenFlags.FOR_NEW) && Files.exists(to, NOFOLLOW_LINKS)) {
            throw new FileAlreadyExistsException(to.toString());
        }
        try {
            var _ = to.toRealPath();
        } catch (NoSuchFileException toBeMade) {
            var _ = to.toAbsolutePath().resolveSibling(".").toRealPath();
        }
    }

    /** A file that one may write but does not own keeps its mode, rather than be left empty. */
    private static void copyMode(Stats source, Path to) {
        try {
            Permissions.copyMode(source, to);
        } catch (FsException notTheOwner) {
            return;
        }
    }

    private static void transfer(FileChannel source, long size, ByteBuffer first, FileChannel dest, AbortSignal signal)
            throws IOException {
        long done = 0;
        for (ByteBuffer buffer = first;
                buffer.hasRemaining();
                buffer = Transfers.read(source, Transfers.CURSOR, Transfers.CHUNK)) {
            while (buffer.hasRemaining()) {
                done += dest.write(buffer);
            }
            if (done < size) {
                done += source.transferTo(done, STRETCH, dest);
                source.position(done);
            }
            signal.throwIfAborted();
        }
    }
}

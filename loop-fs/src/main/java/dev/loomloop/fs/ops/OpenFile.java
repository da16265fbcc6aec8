package dev.loomloop.fs.ops;

import static dev.loomloop.fs.ops.Transfers.BUFFER_SIZE;
import static dev.loomloop.fs.ops.Transfers.CURSOR;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.fs.FsException;
import dev.loomloop.fs.Stats;
import dev.loomloop.fs.error.Code;
import dev.loomloop.fs.error.Syscall;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;

/** The blocking side of a file handle, with POSIX's behaviour. Its lane gives it to one runner at a time. */
public final class OpenFile {
    /** A link to each file that this process has open, even if it has been renamed or removed. */
    private static final Path DESCRIPTORS = Path.of("/proc/self/fd");

    private final Path path;
    private final OpenFlags flags;
    private final FileChannel channel;

    /** The same as {@link #channel}, unless the file is open both to append and to read. */
    private final FileChannel reader;

    private final Stats identity;

    private OpenFile(Path path, OpenFlags flags, FileChannel channel, FileChannel reader, Stats identity) {
        this.path = path;
        this.flags = flags;
        this.channel = channel;
        this.reader = reader;
        this.identity = identity;
    }

    public static OpenFile open(Path path, OpenFlags flags, int mode) {
        FileChannel channel = flags.open(path, Metadata.initialMode(path, mode));
        try {
            Stats identity = Metadata.identity(path);
            return new OpenFile(
                    path, flags, channel, flags.alsoRead() ? OpenFlags.FOR_READ.open(path) : channel, identity);
        } catch (RuntimeException | Error error) {
            new Syscall("close", path).run(channel::close);
            throw error;
        }
    }

    public Path path() {
        return path;
    }

    /** Fills the buffers in turn, up to the end of the file. A pipe or a device is read once. */
    public long read(List<ByteBuffer> buffers, long position) {
        return new Syscall("read", path).call(() -> {
            long total = 0;
            for (ByteBuffer buffer : buffers) {
                while (buffer.hasRemaining()) {
                    // The kernel fills a direct buffer itself.
                    int wanted = buffer.isDirect() ? buffer.remaining() : Math.min(buffer.remaining(), BUFFER_SIZE);
                    int count = readOnce(buffer, position == CURSOR ? CURSOR : position + total, wanted);
                    total += count;
                    // Another read of a pipe could block while these bytes wait.
                    if (count < wanted || !identity.isFile()) {
                        return total;
                    }
                }
            }
            return total;
        });
    }

    private int readOnce(ByteBuffer buffer, long position, int wanted) throws IOException {
        int before = buffer.position();
        if (buffer.isDirect()) {
            Transfers.readInto(buffer, reader, position);
        } else {
            buffer.put(Transfers.read(reader, position, wanted));
        }
        return buffer.position() - before;
    }

    public byte[] readRest(AbortSignal signal) {
        Syscall read = new Syscall("read", path);
        return read.call(() -> Contents.readRest(reader, read, signal));
    }

    public void write(byte[] data, int length, long position, AbortSignal signal) {
        new Syscall("write", path).run(() -> {
            checkOpen("write");
            Transfers.write(channel, flags.appends() ? CURSOR : position, data, length, signal);
            if (flags.alsoRead() && position == CURSOR && identity.isFile()) {
                reader.position(channel.size());
            }
        });
    }

    public void truncate(long length) {
        Syscall truncate = new Syscall("ftruncate", path);
        checkOpen(truncate.name());
        if (!flags.writes()) {
            throw truncate.failure(Code.EINVAL);
        }
        if (flags.appends()) {
            // Padding takes a write at a position, which a channel that appends cannot do.
            Contents.truncate(locate(truncate.name()), length);
        } else {
            truncate.run(() -> Contents.setLength(channel, length));
        }
    }

    public void sync(boolean metadata) {
        new Syscall(metadata ? "fsync" : "fdatasync", path).run(() -> channel.force(metadata));
    }

    /** A path that leads to this very file now. The JDK has no fstat, fchmod or fchown. */
    public Path locate(String syscall) {
        checkOpen(syscall);
        if (identity.ino() == 0 || leadsHere(path)) {
            return path;
        }
        return Listing.paths(DESCRIPTORS, AbortSignal.never()).stream()
                .filter(this::leadsHere)
                .findFirst()
                .orElseThrow(() -> new Syscall(syscall, path).failure(Code.ENOENT));
    }

    private boolean leadsHere(Path candidate) {
        try {
            return identity.isSameFile(Metadata.stat(candidate));
        } catch (FsException gone) {
            return false;
        }
    }

    private void checkOpen(String syscall) {
        if (!channel.isOpen()) {
            throw new Syscall(syscall, path).failure(Code.EBADF);
        }
    }

    public void close() {
        try (channel) {
            reader.close();
        } catch (IOException error) {
            throw new Syscall("close", path).failure(error);
        }
    }
}

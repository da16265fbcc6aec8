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
import java.nio.file.attribute.FileAttribute;
import java.util.List;

/** The blocking side of a file handle, with POSIX's behaviour. Its lane gives it to one runner at a time. */
public final class OpenFile {
    /** A link to each file that this process has open, even if it has been renamed or removed. */
    private static final Path DESCRIPTORS = Path.of("/proc/self/fd");

    private final Path path;
    private final OpenFlags flags;
    private final Stats identity;
    private FileChannel channel;

    /** The same as {@link #channel}, unless the file is open both to append and to read. */
    private FileChannel reader;

    /** Kept because a search takes time in the number of descriptors that the process has. */
    private Path lastSeenAt;

    /** The channels are closed, but only until the next operation. */
    private boolean setAside;

    @SuppressWarnings("NullAway.Init") // Both channels are set by open, unless it throws.
    public OpenFile(Path path, OpenFlags flags, int mode) {
        this.path = path;
        this.lastSeenAt = path;
        this.flags = flags;
        this.identity = open(flags, Permissions.initialMode(path, mode));
    }

    private Stats open(OpenFlags how, FileAttribute<?>... attributes) {
        channel = how.open(path, attributes);
        try {
            Stats opened = Metadata.identity(path);
            reader = how.alsoRead() ? OpenFlags.FOR_READ.open(path) : channel;
            return opened;
        } catch (RuntimeException | Error error) {
            new Syscall("close", path).run(channel::close);
            throw error;
        }
    }

    /** Closing a FIFO or a device could lose what is in it. Safe from any thread. */
    public boolean canReopen() {
        return identity.ino() != 0 && (identity.isFile() || identity.isDirectory());
    }

    /** Frees the descriptors of a file that has not been used yet. */
    public void setAside() {
        close();
        setAside = true;
    }

    private void reopen(String syscall) {
        Stats opened = open(flags.again());
        // An inode's number is given out again once its file has gone.
        boolean reborn = !opened.birthtime().equals(identity.birthtime())
                && !opened.birthtime().equals(opened.mtime());
        if (!opened.isSameFile(identity) || reborn) {
            setAside();
            throw new Syscall(syscall, path).failure(Code.ESTALE);
        }
        setAside = false;
    }

    public Path path() {
        return path;
    }

    /** Fills the buffers in turn, up to the end of the file. A pipe or a device is read once. */
    public long read(List<ByteBuffer> buffers, long position) {
        checkOpen("read");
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
        checkOpen(read.name());
        return read.call(() -> Contents.readRest(reader, read, signal));
    }

    public void write(ByteBuffer data, long position, AbortSignal signal) {
        new Syscall("write", path).run(() -> {
            checkOpen("write");
            Transfers.write(channel, flags.appends() ? CURSOR : position, data, signal);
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
        Syscall sync = new Syscall(metadata ? "fsync" : "fdatasync", path);
        checkOpen(sync.name());
        sync.run(() -> channel.force(metadata));
    }

    /** A path that leads to this very file now. The JDK has no fstat, fchmod or fchown. */
    public Path locate(String syscall) {
        checkOpen(syscall);
        if (identity.ino() != 0 && !leadsHere(lastSeenAt)) {
            lastSeenAt = leadsHere(path)
                    ? path
                    : Listing.paths(DESCRIPTORS, AbortSignal.never()).stream()
                            .filter(this::leadsHere)
                            .findFirst()
                            .orElseThrow(() -> new Syscall(syscall, path).failure(Code.ENOENT));
        }
        return lastSeenAt;
    }

    private boolean leadsHere(Path candidate) {
        try {
            return identity.isSameFile(Metadata.stat(candidate));
        } catch (FsException gone) {
            return false;
        }
    }

    private void checkOpen(String syscall) {
        if (setAside) {
            reopen(syscall);
        }
        if (!channel.isOpen()) {
            throw new Syscall(syscall, path).failure(Code.EBADF);
        }
    }

    public void close() {
        setAside = false;
        try (FileChannel _ = channel) {
            reader.close();
        } catch (IOException error) {
            throw new Syscall("close", path).failure(error);
        }
    }
}

package dev.loomloop.fs;

import static dev.loomloop.fs.job.Job.NO_SIGNAL;
import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Action;
import dev.loomloop.api.Promise;
import dev.loomloop.api.spi.DirectStyle;
import dev.loomloop.fs.job.Job;
import dev.loomloop.fs.job.Lease;
import dev.loomloop.fs.ops.Metadata;
import dev.loomloop.fs.ops.OpenFile;
import dev.loomloop.fs.ops.Permissions;
import dev.loomloop.fs.ops.Transfers;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An open file, from {@link Fs#open}. It belongs to the loop that opened it.
 *
 * <p>Its operations run in call order, awaited or not, and settle in poll. After {@link #close} they fail with
 * {@code EBADF}. A position leaves the cursor alone, and writes in append mode ignore it. Bytes to write are copied
 * before the call returns; a buffer to read into is the handle's until the promise settles.
 *
 * <p>A signal drops an operation that has not begun, and stops a long one between two chunks. It never closes the file.
 */
public final class FileHandle implements AutoCloseable {
    /** In place of a position: at the cursor, which then moves on. */
    public static final long CURSOR = Transfers.CURSOR;

    private final Lease lease;
    private final OpenFile file;

    FileHandle(Lease lease) {
        this.lease = lease;
        this.file = lease.file();
    }

    /**
     * {@link Fs#open(Path, String)} in direct style, for try-with-resources in a body. An abort leaves nothing open:
     * this either throws, or returns the file and the next wait throws.
     */
    public static FileHandle open(Path path, String flags) {
        return DirectStyle.await("FileHandle.open", signal -> Fs.open(path, flags, signal));
    }

    /** The path that it was opened by. Safe from any thread. */
    public Path path() {
        return file.path();
    }

    /** Reads into the buffer, from the cursor. Gives the count, which is 0 at the end. */
    public Promise<Integer> read(ByteBuffer buffer) {
        return read(buffer, CURSOR);
    }

    /** {@link #read(ByteBuffer)} from a position. */
    public Promise<Integer> read(ByteBuffer buffer, long position) {
        return read(buffer, position, NO_SIGNAL);
    }

    /** {@link #read(ByteBuffer, long)} with a signal. */
    public Promise<Integer> read(ByteBuffer buffer, long position, AbortSignal signal) {
        List<ByteBuffer> buffers = checkRead(List.of(requireNonNull(buffer, "buffer")), position);
        return lease.start(Job.of("fs.read", signal, () -> (int) file.read(buffers, position)));
    }

    /** Fills the buffers in turn, from the cursor. Gives the count, which is 0 at the end. */
    public Promise<Long> readv(List<ByteBuffer> buffers) {
        return readv(buffers, CURSOR);
    }

    /** {@link #readv(List)} from a position. */
    public Promise<Long> readv(List<ByteBuffer> buffers, long position) {
        return readv(buffers, position, NO_SIGNAL);
    }

    /** {@link #readv(List, long)} with a signal. */
    public Promise<Long> readv(List<ByteBuffer> buffers, long position, AbortSignal signal) {
        List<ByteBuffer> checked = checkRead(List.copyOf(buffers), position);
        return lease.start(Job.of("fs.read", signal, () -> file.read(checked, position)));
    }

    /** All the bytes from the cursor on. */
    public Promise<byte[]> readFile() {
        return readFile(NO_SIGNAL);
    }

    /** {@link #readFile()} with a signal. */
    public Promise<byte[]> readFile(AbortSignal signal) {
        return lease.start(Job.of("fs.read", signal, () -> file.readRest(signal)));
    }

    /** Writes all the bytes at the cursor, and gives their count. */
    public Promise<Integer> write(byte[] data) {
        return write(data, CURSOR);
    }

    /** {@link #write(byte[])} at a position. */
    public Promise<Integer> write(byte[] data, long position) {
        return write(data, position, NO_SIGNAL);
    }

    /** {@link #write(byte[], long)} with a signal. */
    public Promise<Integer> write(byte[] data, long position, AbortSignal signal) {
        return writeOwned(Fs.copyOf(data), position, signal);
    }

    /** Writes what remains in the buffers at the cursor, as one write, and gives the count. Their positions stay. */
    public Promise<Integer> writev(List<ByteBuffer> buffers) {
        return writev(buffers, CURSOR);
    }

    /** {@link #writev(List)} at a position. */
    public Promise<Integer> writev(List<ByteBuffer> buffers, long position) {
        return writev(buffers, position, NO_SIGNAL);
    }

    /** {@link #writev(List, long)} with a signal. */
    public Promise<Integer> writev(List<ByteBuffer> buffers, long position, AbortSignal signal) {
        long total = buffers.stream().mapToLong(ByteBuffer::remaining).sum();
        if (total >= Integer.MAX_VALUE) {
            throw new IllegalArgumentException("One write takes less than 2 GiB, not " + total + " bytes");
        }
        ByteBuffer joined = ByteBuffer.allocate((int) total);
        buffers.forEach(buffer -> joined.put(buffer.duplicate()));
        return writeOwned(joined.array(), position, signal);
    }

    private Promise<Integer> writeOwned(byte[] data, long position, AbortSignal signal) {
        checkPosition(position);
        Job<Integer> job = Job.of("fs.write", signal, () -> {
            file.write(ByteBuffer.wrap(data), position, signal);
            return data.length;
        });
        return lease.start(job.changing());
    }

    /** Describes the file. On Linux that works even after it has been renamed or removed. */
    public Promise<Stats> stat() {
        return stat(NO_SIGNAL);
    }

    /** {@link #stat()} with a signal. */
    public Promise<Stats> stat(AbortSignal signal) {
        return lease.start(Job.of("fs.stat", signal, () -> Metadata.stat(file.locate("fstat"))));
    }

    /** Cuts the file to the length, or pads it with zeros. A negative length counts as 0. The cursor stays. */
    public Promise<@Nullable Void> truncate(long length) {
        return truncate(length, NO_SIGNAL);
    }

    /** {@link #truncate(long)} with a signal. */
    public Promise<@Nullable Void> truncate(long length, AbortSignal signal) {
        return change("fs.truncate", signal, () -> file.truncate(length));
    }

    /** Makes the content and the attributes durable. */
    public Promise<@Nullable Void> sync() {
        return sync(NO_SIGNAL);
    }

    /** {@link #sync()} with a signal. */
    public Promise<@Nullable Void> sync(AbortSignal signal) {
        return change("fs.sync", signal, () -> file.sync(true));
    }

    /** Makes the content durable, and of the attributes only what reading it needs. */
    public Promise<@Nullable Void> datasync() {
        return datasync(NO_SIGNAL);
    }

    /** {@link #datasync()} with a signal. */
    public Promise<@Nullable Void> datasync(AbortSignal signal) {
        return change("fs.datasync", signal, () -> file.sync(false));
    }

    /** Sets the permission bits, such as {@code 0644}. */
    public Promise<@Nullable Void> chmod(int mode) {
        int permissions = Permissions.checkMode(mode);
        return change("fs.chmod", NO_SIGNAL, () -> Permissions.chmod(file.locate("fchmod"), permissions));
    }

    /** Sets the owner and the group; -1 leaves one as it is. */
    public Promise<@Nullable Void> chown(int uid, int gid) {
        return change("fs.chown", NO_SIGNAL, () -> Permissions.chown(file.locate("fchown"), uid, gid));
    }

    /** Sets the times of the last access and the last change. */
    public Promise<@Nullable Void> utimes(Instant atime, Instant mtime) {
        requireNonNull(atime, "atime");
        requireNonNull(mtime, "mtime");
        return change("fs.utimes", NO_SIGNAL, () -> Metadata.utimes(file.locate("futime"), atime, mtime));
    }

    /** Closes the file once the operations issued so far have ended, failed or not. It may be called again. */
    public Promise<@Nullable Void> closeAsync() {
        return lease.close();
    }

    /** {@link #closeAsync}, which a body waits for, shielded from aborts. The loop goes on meanwhile. */
    @Override
    public void close() {
        Lease.awaitIfInBody(closeAsync());
    }

    @Override
    public String toString() {
        return "FileHandle " + path();
    }

    private Promise<@Nullable Void> change(String name, AbortSignal signal, Action work) {
        return lease.start(Job.ofVoid(name, signal, work).changing());
    }

    private static List<ByteBuffer> checkRead(List<ByteBuffer> buffers, long position) {
        checkPosition(position);
        for (ByteBuffer buffer : buffers) {
            if (buffer.isReadOnly()) {
                throw new IllegalArgumentException("Cannot read into a read-only buffer");
            }
        }
        return buffers;
    }

    private static void checkPosition(long position) {
        if (position < CURSOR) {
            throw new IllegalArgumentException("A position is 0 or more, or FileHandle.CURSOR, not " + position);
        }
    }
}

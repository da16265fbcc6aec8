package dev.loomloop.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Async;
import dev.loomloop.api.Promise;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.DirectStyle;
import dev.loomloop.fs.error.Code;
import dev.loomloop.fs.error.Syscall;
import dev.loomloop.fs.job.Job;
import dev.loomloop.fs.job.Lease;
import dev.loomloop.fs.stream.WriteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A writer with backpressure, from {@link Fs#openSink}. It belongs to the loop that opened it.
 *
 * <p>What it accepts is copied and on its way at once, in order, with no need to flush. After a write has failed it
 * writes no more, and every later call reports that failure, {@link #close} too.
 */
public final class FileSink implements AutoCloseable {
    /** It is full while this many bytes are unwritten. */
    public static final int HIGH_WATER_MARK = 256 * 1024;

    private final Lease lease;
    private final WriteBuffer buffer;

    /** The drains in flight, oldest first. None of them rejects. */
    private final Deque<Promise<@Nullable Void>> drains = new ArrayDeque<>();

    private @Nullable Throwable failure;
    private @Nullable Promise<@Nullable Void> closing;

    FileSink(Lease lease) {
        this.lease = lease;
        this.buffer = new WriteBuffer(lease.file());
    }

    /**
     * {@link Fs#openSink(Path, String)} in direct style, for try-with-resources in a body. An abort leaves nothing open:
     * this either throws, or returns the file and the next wait throws.
     */
    public static FileSink open(Path path, String flags) {
        return DirectStyle.await("FileSink.open", signal -> Fs.openSink(path, flags, signal));
    }

    /** Waits until the sink is not full, and then adds the bytes. For a body; if it is aborted, nothing is added. */
    public void write(byte[] data) {
        AsyncBody.current("FileSink.write (unlike offer)").checkAbort();
        while (!offer(data)) {
            Async.await(drains.getFirst());
        }
    }

    /** {@link #write(byte[])} for text, as UTF-8. */
    public void write(String text) {
        write(text, UTF_8);
    }

    /** {@link #write(byte[])} for text. */
    public void write(String text, Charset charset) {
        write(Fs.encode(text, charset));
    }

    /** Adds the bytes unless the sink is full, and returns whether it did. After false, wait for {@link #flush}. */
    public boolean offer(byte[] data) {
        requireNonNull(data, "data");
        lease.checkOwner();
        checkNotFailed();
        if (lease.isClosing()) {
            throw new Syscall("write", lease.file().path()).failure(Code.EBADF);
        }
        if (buffer.size() >= HIGH_WATER_MARK) {
            return false;
        }
        if (buffer.add(data)) {
            startDrain();
        }
        return true;
    }

    private void startDrain() {
        drains.add(lease.start(
                        Job.followUp("fs.write", Job.NO_SIGNAL, buffer::drain).changing())
                .recover(error -> {
                    failure = error;
                    lease.noteFailure(error);
                    return 0L;
                })
                .thenAccept(count -> {
                    buffer.release(count);
                    drains.removeFirst();
                }));
    }

    /** Fulfils when the operating system has all that was accepted so far. */
    public Promise<@Nullable Void> flush() {
        lease.checkOwner();
        return reportingFailure(drains.isEmpty() ? Promise.<@Nullable Void>resolve(null) : drains.getLast());
    }

    /** Fulfils when all that was accepted so far is durable. */
    public Promise<@Nullable Void> sync() {
        return reportingFailure(lease.start(
                Job.ofVoid("fs.sync", Job.NO_SIGNAL, () -> lease.file().sync(true))
                        .changing()));
    }

    /** Closes the file once all is written. It may be called again. */
    public Promise<@Nullable Void> closeAsync() {
        lease.checkOwner();
        if (closing == null) {
            closing = reportingFailure(lease.close());
        }
        return closing;
    }

    /** {@link #closeAsync}, which a body waits for, shielded from aborts. The loop goes on meanwhile. */
    @Override
    public void close() {
        Lease.awaitIfInBody(closeAsync());
    }

    private Promise<@Nullable Void> reportingFailure(Promise<@Nullable Void> step) {
        buffer.hurry();
        return step.thenAccept(_ -> checkNotFailed());
    }

    /** A new exception each time: try-with-resources cannot suppress one on itself. */
    private void checkNotFailed() {
        if (failure instanceof FsException first) {
            throw first.copy();
        }
        if (failure != null) {
            throw new IllegalStateException("An earlier write failed", failure);
        }
    }
}

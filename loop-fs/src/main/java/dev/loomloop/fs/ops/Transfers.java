package dev.loomloop.fs.ops;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.fs.pool.Threads;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Moves bytes through one direct buffer for each runner. Given a heap buffer, the JDK would make and keep a direct one
 * of the same size, however large.
 */
public final class Transfers {
    /** In place of a position: at the channel's cursor. */
    public static final long CURSOR = -1;

    public static final int BUFFER_SIZE = 64 * 1024;

    private static final ThreadLocal<ByteBuffer> BUFFER =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(BUFFER_SIZE));

    /** Loaded on first use. Each reader works for one virtual runner, which bounds them. */
    private static final class Pipes {
        static final Executor READERS = new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                1,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                code -> Threads.platform("pipe", code));
    }

    private Transfers() {}

    /** The calling runner's buffer, cleared. Its content lasts until the next call in this class. */
    static ByteBuffer buffer() {
        return BUFFER.get().clear();
    }

    /** Reads once, up to the limit and the buffer's size. The result is the runner's buffer, and empty at the end. */
    public static ByteBuffer read(FileChannel channel, long position, int limit) throws IOException {
        ByteBuffer buffer = buffer().limit(Math.min(limit, BUFFER_SIZE));
        readInto(buffer, channel, position);
        return buffer.flip();
    }

    static void readInto(ByteBuffer direct, FileChannel channel, long position) throws IOException {
        if (position == CURSOR) {
            channel.read(direct);
        } else {
            channel.read(direct, position);
        }
    }

    /**
     * A {@link #read} at the cursor that closing the channel is sure to end. The JDK wakes only a platform thread that
     * is blocked in a file, so a virtual runner has one do the read.
     */
    public static ByteBuffer readUntilClosed(FileChannel channel) throws IOException {
        if (!Thread.currentThread().isVirtual()) {
            return read(channel, CURSOR, BUFFER_SIZE);
        }
        ByteBuffer buffer = buffer();
        CompletableFuture<@Nullable Throwable> failure = new CompletableFuture<>();
        Runnable read = () -> {
            try {
                channel.read(buffer);
                failure.complete(null);
            } catch (Throwable error) {
                failure.complete(error);
            }
        };
        Pipes.READERS.execute(read);
        Throwable error = failure.join();
        if (error != null) {
            throw Failures.rethrow(error);
        }
        return buffer.flip();
    }

    public static byte[] toArray(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    /** Writes all that remains of the data. An abort takes effect between buffers. */
    static void write(FileChannel channel, long position, ByteBuffer data, AbortSignal signal) throws IOException {
        int done = 0;
        while (done < data.remaining()) {
            if (done > 0) {
                signal.throwIfAborted();
            }
            int count = Math.min(data.remaining() - done, BUFFER_SIZE);
            ByteBuffer buffer =
                    buffer().put(0, data, data.position() + done, count).limit(count);
            done += position == CURSOR ? channel.write(buffer) : channel.write(buffer, position + done);
        }
    }
}

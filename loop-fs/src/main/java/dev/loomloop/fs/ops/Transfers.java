package dev.loomloop.fs.ops;

import dev.loomloop.api.AbortSignal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * Moves bytes through one direct buffer for each runner. Given a heap buffer, the JDK would make and keep a direct one
 * of the same size, however large.
 */
public final class Transfers {
    /** In place of a position: at the channel's cursor. */
    public static final long CURSOR = -1;

    /** What a stream reads at once, as in Node. */
    public static final int CHUNK = 64 * 1024;

    /** Larger writes let the kernel cache a file in larger pieces. Past this size the gain is slight. */
    static final int BUFFER_SIZE = 4 * CHUNK;

    private static final ThreadLocal<ByteBuffer> BUFFER =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(BUFFER_SIZE));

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

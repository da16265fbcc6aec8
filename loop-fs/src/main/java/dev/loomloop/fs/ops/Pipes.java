package dev.loomloop.fs.ops;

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

/** Reads what may never have anything to give: a FIFO, a terminal, a device. */
public final class Pipes {
    /** Each reader works for one virtual runner, which bounds them. */
    private static final Executor READERS = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            1,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            code -> Threads.platform("pipe", code));

    private Pipes() {}

    /**
     * A {@link Transfers#read} at the cursor that closing the channel is sure to end. The JDK wakes only a platform thread that
     * is blocked in a file, so a virtual runner has one do the read.
     */
    public static ByteBuffer read(FileChannel channel) throws IOException {
        if (!Thread.currentThread().isVirtual()) {
            return Transfers.read(channel, Transfers.CURSOR, Transfers.CHUNK);
        }
        ByteBuffer buffer = Transfers.buffer().limit(Transfers.CHUNK);
        CompletableFuture<@Nullable Throwable> failure = new CompletableFuture<>();
        Runnable read = () -> {
            try {
                channel.read(buffer);
                failure.complete(null);
            } catch (Throwable error) {
                failure.complete(error);
            }
        };
        READERS.execute(read);
        Throwable error = failure.join();
        if (error != null) {
            throw Failures.rethrow(error);
        }
        return buffer.flip();
    }
}

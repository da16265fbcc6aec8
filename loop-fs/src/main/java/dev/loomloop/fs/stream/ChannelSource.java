package dev.loomloop.fs.stream;

import dev.loomloop.fs.error.Syscall;
import dev.loomloop.fs.ops.OpenFlags;
import dev.loomloop.fs.ops.Pipes;
import dev.loomloop.fs.ops.Transfers;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads a file from start to end, and has each buffer turned into items. */
public final class ChannelSource<T> implements Source<T> {
    /** Reads of a regular file in one trip. More would outlast the loop's spin, and waking it costs more than they save. */
    private static final int READS_PER_BATCH = 4;

    /** Makes items of bytes. */
    public interface Decoder<T> {
        /** The buffer is only lent. It is empty at the end of the file. */
        void decode(ByteBuffer bytes, List<T> items);
    }

    private final Path path;
    private final Decoder<T> decoder;
    private final Slot<FileChannel> slot = new Slot<>();
    private boolean regular;

    public ChannelSource(Path path, Decoder<T> decoder) {
        this.path = path;
        this.decoder = decoder;
    }

    public static ChannelSource<byte[]> ofChunks(Path path) {
        return new ChannelSource<>(path, (bytes, chunks) -> {
            if (bytes.hasRemaining()) {
                chunks.add(Transfers.toArray(bytes));
            }
        });
    }

    @Override
    public boolean fill(List<T> items) {
        return new Syscall("read", path).call(() -> {
            FileChannel channel = slot.get();
            if (channel == null) {
                channel = slot.put(OpenFlags.FOR_READ.open(path));
                regular = Files.isRegularFile(path);
            }
            // A second read of a pipe could block while the first one's items wait.
            int reads = regular ? READS_PER_BATCH : 1;
            boolean more = true;
            for (int i = 0; more && i < reads; i++) {
                ByteBuffer bytes =
                        regular ? Transfers.read(channel, Transfers.CURSOR, Transfers.CHUNK) : Pipes.read(channel);
                more = bytes.hasRemaining();
                decoder.decode(bytes, items);
            }
            return more;
        });
    }

    @Override
    public void close() {
        slot.close();
    }
}

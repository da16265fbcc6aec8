package dev.loomloop.fs.stream;

import dev.loomloop.fs.FollowOptions;
import dev.loomloop.fs.LineSplitter;
import dev.loomloop.fs.Stats;
import dev.loomloop.fs.error.Syscall;
import dev.loomloop.fs.ops.Metadata;
import dev.loomloop.fs.ops.OpenFlags;
import dev.loomloop.fs.ops.Transfers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines of a log that grows, is truncated and is rotated, as {@code tail -F} gives them. */
public final class LogSource implements Source<String> {
    private static final int FINGERPRINT = 256;

    private final Path path;
    private final FollowOptions options;
    private final LineDecoder decoder;
    private final Slot<FileChannel> slot = new Slot<>();

    private @Nullable Stats identity;
    private long position;
    private boolean caughtUp;

    /** The bytes just before the position. If they change, the log was truncated, even if it has since grown back. */
    private ByteBuffer fingerprint = ByteBuffer.allocate(0);

    public LogSource(Path path, FollowOptions options) {
        this.path = path;
        this.options = options;
        this.decoder = new LineDecoder(path, options.charset(), LineSplitter.DEFAULT_MAX_LINE_LENGTH);
    }

    @Override
    public boolean fill(List<String> lines) {
        new Syscall("read", path).run(() -> readOn(lines));
        return true;
    }

    private void readOn(List<String> lines) throws IOException {
        FileChannel channel = slot.get();
        if (channel == null) {
            channel = open();
            moveTo(channel, options.fromEnd() ? startOfLastLine(channel) : 0);
        }
        // Asked before the read, so that nothing written to the old file before the switch is missed.
        boolean rotated = hasSuccessor();
        if (!fingerprintAt(channel, position).equals(fingerprint)) {
            restart(channel, lines);
        }
        ByteBuffer bytes = Transfers.read(channel, position, Transfers.CHUNK);
        caughtUp = !bytes.hasRemaining() && !rotated;
        if (bytes.hasRemaining()) {
            advanceOver(bytes);
            decoder.decode(bytes, lines);
        } else if (rotated) {
            restart(open(), lines);
        }
    }

    private FileChannel open() throws IOException {
        FileChannel channel = slot.put(OpenFlags.FOR_READ.open(path));
        identity = Metadata.identity(path);
        return channel;
    }

    /** While the new file is empty, the writer may still have the old one open. */
    private boolean hasSuccessor() {
        Stats now = Metadata.statIfExists(path);
        return now != null && identity != null && now.ino() != 0 && now.size() > 0 && !now.isSameFile(identity);
    }

    private void restart(FileChannel channel, List<String> lines) throws IOException {
        decoder.decode(ByteBuffer.allocate(0), lines);
        moveTo(channel, 0);
    }

    private void moveTo(FileChannel channel, long next) throws IOException {
        position = next;
        fingerprint = fingerprintAt(channel, next);
    }

    /** From the bytes that were read, and not from the file, which may already have been truncated. */
    private void advanceOver(ByteBuffer bytes) {
        position += bytes.remaining();
        int fresh = Math.min(bytes.remaining(), FINGERPRINT);
        int kept = Math.min(fingerprint.limit(), FINGERPRINT - fresh);
        fingerprint = ByteBuffer.allocate(kept + fresh)
                .put(0, fingerprint, fingerprint.limit() - kept, kept)
                .put(kept, bytes, bytes.limit() - fresh, fresh);
    }

    private static ByteBuffer fingerprintAt(FileChannel channel, long end) throws IOException {
        int length = (int) Math.min(end, FINGERPRINT);
        ByteBuffer bytes = ByteBuffer.allocate(length);
        channel.read(bytes, end - length);
        return bytes.flip();
    }

    /** A line that is being written is not old: it is given whole. */
    private long startOfLastLine(FileChannel channel) throws IOException {
        byte[] once = "\n".getBytes(options.charset());
        byte[] twice = "\n\n".getBytes(options.charset());
        // Without the BOM that some encoders put first.
        ByteBuffer ending = ByteBuffer.wrap(twice, once.length, twice.length - once.length);
        int width = ending.remaining();
        long size = channel.size() / width * width;
        long start = Math.max(size - Transfers.CHUNK, 0);
        ByteBuffer tail = Transfers.read(channel, start, (int) (size - start));
        for (int i = tail.limit() - width; i >= 0; i -= width) {
            if (tail.slice(i, width).equals(ending)) {
                return start + i + width;
            }
        }
        return start == 0 ? 0 : size;
    }

    @Override
    public Duration pause() {
        return caughtUp ? options.interval() : Duration.ZERO;
    }

    @Override
    public void close() {
        slot.close();
    }
}

package dev.loomloop.fs.stream;

import static java.util.Objects.requireNonNull;

import dev.loomloop.fs.job.Job;
import dev.loomloop.fs.ops.OpenFile;
import dev.loomloop.fs.ops.Transfers;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A queue of bytes between a loop, which adds, and the pool, which drains. Whenever it holds any, a drain is on its way,
 * so small writes merge while the disk is busy and none ever waits for a flush.
 *
 * <p>No byte is left behind: the loop raises {@link #added} and then reads {@link #drainAhead}, and a drain clears that
 * flag and then reads the count. Counts run from the sink's first byte.
 */
public final class WriteBuffer {
    /** A drain that closely follows another waits this long for more, or a busy writer would cost a call a line. */
    private static final long LINGER_NANOS = Runtime.getRuntime().availableProcessors() > 1 ? 100_000 : 0;

    private static final long LOOK_NANOS = 2_000;

    /**
     * Each is filled once. In memory that a drain has read before, as in a ring, every addition would wait to take a
     * cache line back from the other core.
     */
    private static final class Segment {
        final long start;
        final byte[] bytes;

        /** Written by the loop, before {@link WriteBuffer#added} passes the end of this one. */
        @Nullable
        Segment next;

        Segment(long start, int length) {
            this.start = start;
            this.bytes = new byte[length];
        }

        long end() {
            return start + bytes.length;
        }
    }

    private final OpenFile file;

    /** Set by the loop when lingering would be a waste, and cleared by the drain. */
    private volatile boolean hurried;

    /** Written by the loop, after the bytes. */
    private volatile long added;

    /** Whether a drain has yet to read {@link #added}. Set by the loop, and cleared by that drain. */
    private volatile boolean drainAhead;

    // Owned by the loop.
    private Segment newest = new Segment(0, 0);
    private long released;

    // Owned by the file's lane.
    private Segment oldest = newest;
    private long drained;
    private boolean failed;
    private long drainedNanos = System.nanoTime() - LINGER_NANOS;

    public WriteBuffer(OpenFile file) {
        this.file = file;
    }

    /** For the loop: the bytes that are not yet released. */
    public long size() {
        return added - released;
    }

    /** For the loop. Returns whether the caller must start a drain. */
    public boolean add(byte[] data) {
        if (data.length == 0) {
            return false;
        }
        long start = added;
        long end = start + data.length;
        // Nothing counts before the last step, so running out of memory half way adds nothing.
        Segment last = newest;
        for (long at = start; at < end; at = last.end()) {
            if (at == last.end()) {
                // They double in length, so that a sink which writes little holds little.
                last.next = new Segment(at, (int) Math.min(end, Transfers.CHUNK));
                last = last.next;
            }
            int count = (int) (Math.min(end, last.end()) - at);
            System.arraycopy(data, (int) (at - start), last.bytes, (int) (at - last.start), count);
        }
        newest = last;
        added = end;
        if (start / Transfers.CHUNK != end / Transfers.CHUNK) {
            hurry();
        }
        if (drainAhead) {
            return false;
        }
        drainAhead = true;
        return true;
    }

    /** For the loop, with the result of a drain. */
    public void release(long count) {
        released += count;
    }

    /** Somebody is about to wait for the drain. */
    public void hurry() {
        hurried = true;
    }

    /** Writes what is there, and returns the count. After a failure it writes no more, which would leave a gap. */
    public long drain() {
        linger();
        hurried = false;
        drainAhead = false;
        long end = added;
        long start = drained;
        while (drained < end && !failed) {
            ByteBuffer piece = nextPiece(end);
            drained += piece.remaining();
            failed = true;
            file.write(piece, Transfers.CURSOR, Job.NO_SIGNAL);
            failed = false;
        }
        drainedNanos = System.nanoTime();
        return drained - start;
    }

    private ByteBuffer nextPiece(long end) {
        if (drained == oldest.end()) {
            Segment done = oldest;
            oldest = requireNonNull(done.next);
            // Or one that has reached the old generation would drag all later ones there.
            done.next = null;
        }
        int count = (int) (Math.min(end, oldest.end()) - drained);
        return ByteBuffer.wrap(oldest.bytes, (int) (drained - oldest.start), count);
    }

    /** It looks at the flag only now and then, since each look takes the cache line from the loop. */
    private void linger() {
        while (!hurried && System.nanoTime() - drainedNanos < LINGER_NANOS) {
            long looked = System.nanoTime();
            while (System.nanoTime() - looked < LOOK_NANOS) {
                Thread.onSpinWait();
            }
        }
    }
}

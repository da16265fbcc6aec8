package dev.loomloop.fs.stream;

import dev.loomloop.fs.job.Job;
import dev.loomloop.fs.ops.OpenFile;
import dev.loomloop.fs.ops.Transfers;
import java.nio.ByteBuffer;

/**
 * A ring of bytes between a loop, which adds, and the pool, which drains. Whenever it holds any, a drain is on its way,
 * so small writes merge while the disk is busy and none ever waits for a flush.
 *
 * <p>No byte is left behind: the loop raises {@link #added} and then reads {@link #drainAhead}, and a drain clears that
 * flag and then reads the count. Counts run from the sink's first byte; modulo the ring's length they are offsets.
 */
public final class WriteBuffer {
    private static final int LARGEST_KEPT = 1 << 20;

    /** A drain that closely follows another waits this long for more, or a busy writer would cost a call a line. */
    private static final long LINGER_NANOS = Runtime.getRuntime().availableProcessors() > 1 ? 100_000 : 0;

    private static final long LOOK_NANOS = 2_000;

    private final OpenFile file;

    /** Set by the loop when lingering would be a waste, and cleared by the drain. */
    private volatile boolean hurried;

    /** Written by the loop, before {@link #added}. A new ring has all that was not yet released from the old one. */
    private volatile byte[] ring = new byte[0];

    /** Written by the loop, after the bytes. */
    private volatile long added;

    /** Whether a drain has yet to read {@link #added}. Set by the loop, and cleared by that drain. */
    private volatile boolean drainAhead;

    /** Owned by the loop: how many bytes it knows to be written, and so may overwrite. */
    private long released;

    // Owned by the file's lane.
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
        int needed = Math.toIntExact(start - released + data.length);
        if (needed > ring.length) {
            grow(needed);
        }
        put(ring, start, data, 0, data.length);
        long end = start + data.length;
        added = end;
        if (start / Transfers.BUFFER_SIZE != end / Transfers.BUFFER_SIZE) {
            hurry();
        }
        if (drainAhead) {
            return false;
        }
        drainAhead = true;
        return true;
    }

    private void grow(int needed) {
        byte[] larger = new byte[Math.max(needed, 2 * ring.length)];
        for (long next = released; next < added; ) {
            ByteBuffer piece = piece(ring, next, added);
            put(larger, next, ring, piece.position(), piece.remaining());
            next += piece.remaining();
        }
        ring = larger;
    }

    private static void put(byte[] ring, long at, byte[] data, int from, int length) {
        int offset = (int) (at % ring.length);
        int fitting = Math.min(length, ring.length - offset);
        System.arraycopy(data, from, ring, offset, fitting);
        if (fitting < length) {
            System.arraycopy(data, from + fitting, ring, 0, length - fitting);
        }
    }

    /** The bytes from one count to another, as far as the end of the array. */
    private static ByteBuffer piece(byte[] ring, long from, long to) {
        int offset = (int) (from % ring.length);
        return ByteBuffer.wrap(ring, offset, (int) Math.min(to - from, (long) ring.length - offset));
    }

    /** For the loop, with the result of a drain. */
    public void release(int count) {
        released += count;
        if (released == added && ring.length > LARGEST_KEPT) {
            ring = new byte[0];
        }
    }

    /** Somebody is about to wait for the drain. */
    public void hurry() {
        hurried = true;
    }

    /** Writes what is there, and returns the count. After a failure it writes no more, which would leave a gap. */
    public int drain() {
        linger();
        hurried = false;
        drainAhead = false;
        long end = added;
        long start = drained;
        while (drained < end && !failed) {
            ByteBuffer piece = piece(ring, drained, end);
            drained += piece.remaining();
            failed = true;
            file.write(piece, Transfers.CURSOR, Job.NO_SIGNAL);
            failed = false;
        }
        drainedNanos = System.nanoTime();
        return (int) (drained - start);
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

package dev.loomloop.fs.stream;

import dev.loomloop.fs.job.Job;
import dev.loomloop.fs.ops.OpenFile;
import dev.loomloop.fs.ops.Transfers;
import java.util.Arrays;

/**
 * Bytes between a loop, which adds, and the pool, which drains. Whenever it holds any, a drain is on its way, so small
 * writes merge while the disk is busy and none ever waits for a flush.
 */
public final class WriteBuffer {
    private static final int LARGEST_KEPT = 1 << 20;

    private final OpenFile file;

    // Guarded by this object's monitor.
    private byte[] filling = new byte[0];
    private int length;

    // Owned by the file's lane.
    private byte[] spare = new byte[0];
    private boolean failed;

    public WriteBuffer(OpenFile file) {
        this.file = file;
    }

    /** Returns whether the caller must start a drain. */
    public synchronized boolean add(byte[] data) {
        int before = length;
        int needed = Math.addExact(before, data.length);
        if (needed > filling.length) {
            filling = Arrays.copyOf(filling, Math.max(needed, 2 * before));
        }
        System.arraycopy(data, 0, filling, before, data.length);
        length = needed;
        return before == 0 && needed > 0;
    }

    /** Writes what is there, and returns the count. After a failure it writes no more, which would leave a gap. */
    public int drain() {
        byte[] taken;
        int count;
        synchronized (this) {
            taken = filling;
            count = length;
            filling = spare;
            length = 0;
        }
        spare = taken.length <= LARGEST_KEPT ? taken : new byte[0];
        if (!failed) {
            failed = true;
            file.write(taken, count, Transfers.CURSOR, Job.NO_SIGNAL);
            failed = false;
        }
        return count;
    }
}

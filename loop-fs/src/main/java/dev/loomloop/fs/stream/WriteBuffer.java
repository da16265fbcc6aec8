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

    /** A drain that closely follows another waits this long for more, or a busy writer would cost a call a line. */
    private static final long LINGER_NANOS = Runtime.getRuntime().availableProcessors() > 1 ? 100_000 : 0;

    private static final long LOOK_NANOS = 2_000;

    private final OpenFile file;

    /** Set by the loop when lingering would be a waste, and cleared by the drain. */
    private volatile boolean hurried;

    // Guarded by this object's monitor.
    private byte[] filling = new byte[0];
    private int length;

    // Owned by the file's lane.
    private byte[] spare = new byte[0];
    private boolean failed;
    private long drainedNanos = System.nanoTime() - LINGER_NANOS;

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
        if (before < Transfers.BUFFER_SIZE && needed >= Transfers.BUFFER_SIZE) {
            hurry();
        }
        return before == 0 && needed > 0;
    }

    /** Somebody is about to wait for the drain. */
    public void hurry() {
        hurried = true;
    }

    /** Writes what is there, and returns the count. After a failure it writes no more, which would leave a gap. */
    public int drain() {
        linger();
        byte[] taken;
        int count;
        synchronized (this) {
            taken = filling;
            count = length;
            filling = spare;
            length = 0;
            hurried = false;
        }
        spare = taken.length <= LARGEST_KEPT ? taken : new byte[0];
        if (!failed) {
            failed = true;
            file.write(taken, count, Transfers.CURSOR, Job.NO_SIGNAL);
            failed = false;
        }
        drainedNanos = System.nanoTime();
        return count;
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

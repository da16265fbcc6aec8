package dev.loomloop.reactor.flow;

import dev.loomloop.api.Async;

/**
 * Makes a body that never has to wait let the loop turn about once a millisecond. Unlike a {@code TimeSlice} it is cheap
 * enough for every item, and goes by real time, so that it also works under a virtual clock. Owned by the loop.
 */
public final class Pacer {
    /** How many items to handle before the first call. A short run never gives way, so its order is fixed. */
    public static final int FIRST_STRIDE = 16;

    private static final long SLICE_NANOS = 1_000_000;

    /** A look at the clock costs several items, so while looks are this close together the stride between them grows. */
    private static final long QUICK_NANOS = SLICE_NANOS / 8;

    private static final int MAX_STRIDE = 256;

    private int stride = FIRST_STRIDE;
    private long lookedNanos = System.nanoTime();
    private long startedNanos = lookedNanos;

    /**
     * Looks at the clock, and waits a turn if it is time to, which may throw an abort.
     *
     * @return how many items to handle before the next call
     */
    public int pace() {
        long now = System.nanoTime();
        stride = now - lookedNanos < QUICK_NANOS ? Math.min(2 * stride, MAX_STRIDE) : Math.max(stride / 4, 1);
        lookedNanos = now;
        if (now - startedNanos >= SLICE_NANOS) {
            Async.await(Async.immediate());
            lookedNanos = startedNanos = System.nanoTime();
        }
        return stride;
    }
}

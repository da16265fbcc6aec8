package dev.loomloop.reactor.flow;

import dev.loomloop.api.Async;

/**
 * Makes a body that never has to wait let the loop turn about once a millisecond. Unlike a {@code TimeSlice} it is cheap
 * enough for every item, and goes by real time, so that it also works under a virtual clock. Owned by the loop.
 */
public final class Pacer {
    private static final long SLICE_NANOS = 1_000_000;

    /** A look at the clock costs several items, so while looks are this close together the stride between them grows. */
    private static final long QUICK_NANOS = SLICE_NANOS / 8;

    private static final int MAX_STRIDE = 256;

    private int stride = 16;
    private int untilLook = stride;
    private long lookedNanos = System.nanoTime();
    private long startedNanos = lookedNanos;

    /** Counts one item. It may wait, and so throw an abort. */
    public void countItem() {
        if (--untilLook <= 0) {
            look();
        }
    }

    private void look() {
        long now = System.nanoTime();
        stride = now - lookedNanos < QUICK_NANOS ? Math.min(2 * stride, MAX_STRIDE) : Math.max(stride / 4, 1);
        untilLook = stride;
        lookedNanos = now;
        if (now - startedNanos >= SLICE_NANOS) {
            Async.await(Async.immediate());
            lookedNanos = startedNanos = System.nanoTime();
        }
    }
}

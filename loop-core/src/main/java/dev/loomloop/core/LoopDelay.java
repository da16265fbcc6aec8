package dev.loomloop.core;

import dev.loomloop.core.inspect.PhaseTimer;
import java.time.Duration;
import java.util.Arrays;

/**
 * How long work from outside could have had to wait: the stretches between two polls, each weighted by its length, with
 * idle time as a delay of zero. So one stall of 100 ms in a second is the top 10%, however many quick turns there were.
 * Values are rounded up by an eighth at most. Immutable.
 */
public final class LoopDelay {
    private final long[] nanosByBucket;

    LoopDelay(long[] nanosByBucket) {
        this.nanosByBucket = nanosByBucket;
    }

    /**
     * The delay that was not exceeded for that percentage of the time.
     *
     * @throws IllegalArgumentException outside 0 to 100
     */
    public Duration percentile(double percent) {
        if (!(percent >= 0 && percent <= 100)) {
            throw new IllegalArgumentException("A percentile is between 0 and 100: " + percent);
        }
        long total = Arrays.stream(nanosByBucket).sum();
        long wanted = Math.min((long) Math.ceil(total * (percent / 100)), total);
        long seen = 0;
        for (int bucket = 0; bucket < nanosByBucket.length; bucket++) {
            seen += nanosByBucket[bucket];
            if (seen >= wanted) {
                return Duration.ofNanos(PhaseTimer.upperBoundNanos(bucket));
            }
        }
        return Duration.ZERO;
    }

    /** The longest stretch. */
    public Duration max() {
        return percentile(100);
    }

    LoopDelay minus(LoopDelay earlier) {
        long[] difference = nanosByBucket.clone();
        for (int bucket = 0; bucket < Math.min(difference.length, earlier.nanosByBucket.length); bucket++) {
            difference[bucket] -= earlier.nanosByBucket[bucket];
        }
        return new LoopDelay(difference);
    }

    @Override
    public String toString() {
        return "LoopDelay[p50=" + percentile(50) + ", p99=" + percentile(99) + ", max=" + max() + "]";
    }
}

package dev.loomloop.core.inspect;

import dev.loomloop.api.Phase;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;

/** Busy time per phase, and the stretches between polls. Written by the loop; copies can be taken from any thread. */
public final class PhaseTimer {
    private static final Phase[] PHASES = Phase.values();

    /** Each doubling of a stretch's length is split into 2 to this power buckets. */
    private static final int PRECISION_BITS = 3;

    private static final int STEPS = 1 << PRECISION_BITS;

    private final long[] nanosByPhase = new long[PHASES.length];
    private final long[] nanosByBucket = new long[Long.SIZE * STEPS];

    private Phase phase = Phase.MAIN;
    private long markNanos = System.nanoTime();
    private long stretchStartNanos = markNanos;

    void enter(Phase next, boolean polls) {
        charge();
        phase = next;
        if (polls) {
            long stretch = markNanos - stretchStartNanos;
            nanosByBucket[bucketOf(stretch)] += stretch;
            stretchStartNanos = markNanos;
        }
    }

    @SuppressWarnings("EnumOrdinal")
    void charge() {
        long now = System.nanoTime();
        nanosByPhase[phase.ordinal()] += now - markNanos;
        markNanos = now;
    }

    /** The time since the last {@link #charge} was spent waiting for work. */
    void endWait() {
        long now = System.nanoTime();
        stretchStartNanos += now - markNanos;
        markNanos = now;
    }

    public Map<Phase, Duration> phaseTimes() {
        Map<Phase, Duration> times = new EnumMap<>(Phase.class);
        for (int i = 0; i < PHASES.length; i++) {
            times.put(PHASES[i], Duration.ofNanos(nanosByPhase[i]));
        }
        return Collections.unmodifiableMap(times);
    }

    /** Idle time is a delay of zero. It comes from the caller, so that a sleep counts before it has ended. */
    public long[] delayBuckets(long idleNanos) {
        long[] buckets = nanosByBucket.clone();
        buckets[0] += idleNanos;
        return buckets;
    }

    private static int bucketOf(long nanos) {
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(nanos) - PRECISION_BITS - 1);
        return shift * STEPS + (int) (nanos >> shift);
    }

    public static long upperBoundNanos(int bucket) {
        int shift = Math.max(0, bucket / STEPS - 1);
        return ((bucket - (long) shift * STEPS + 1) << shift) - 1;
    }
}

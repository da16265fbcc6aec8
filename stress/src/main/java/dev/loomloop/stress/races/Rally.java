package dev.loomloop.stress.races;

import java.util.SplittableRandom;
import java.util.concurrent.Future;

/**
 * Tests a wake-up. A producer gives a consumer one thing at a time, each at about the moment when the consumer, done with
 * the last one, goes back to waiting. Nothing else wakes the consumer, so a wake-up that is lost stops the rally.
 */
final class Rally {
    static final int STROKES = 100;
    static final String WOKEN = "woken";
    static final String LOST = "a wake-up was lost";

    /** Either side is held back by up to a power of two below this one, so that quick and slow code both line up. */
    private static final int MAX_OFFSET_BITS = 12;

    /** A lull ends up to this long after the consumer's spin would. */
    private static final long MAX_OVERSHOOT_NANOS = 4_000;

    private final long consumerSpinNanos;

    // Owned by the producer.
    private final SplittableRandom random = Arena.random();
    private int given;
    private boolean lost;

    /** Written by the producer before it gives. If positive the producer is held back, and else the consumer. */
    private volatile long offsetNanos;

    /** Written by the consumer. */
    private volatile int taken;

    /** For a consumer that waits as soon as it finds nothing. */
    Rally() {
        this(0);
    }

    /** For a consumer that spins for so long before it waits. Most strokes then come after such a lull. */
    Rally(long consumerSpinNanos) {
        this.consumerSpinNanos = consumerSpinNanos;
    }

    void play(Runnable give) {
        play(STROKES, give);
    }

    /** For the producer. It returns at the moment for one more stroke, or once one has not been taken. */
    void play(int strokes, Runnable give) {
        for (int i = 0; i < strokes && !lost; i++) {
            long offset = nextOffsetNanos();
            offsetNanos = offset;
            given++;
            give.run();
            lost = !Arena.holdsSoon(() -> taken >= given);
            Arena.spin(offset);
        }
    }

    private long nextOffsetNanos() {
        if (consumerSpinNanos > 0 && random.nextInt(4) > 0) {
            return consumerSpinNanos + random.nextLong(MAX_OVERSHOOT_NANOS);
        }
        long bound = 1L << random.nextInt(MAX_OFFSET_BITS / 2, MAX_OFFSET_BITS);
        return random.nextLong(-bound, bound);
    }

    /** For the consumer, each time it has been given something. */
    @SuppressWarnings("NonAtomicVolatileUpdate")
    void take() {
        long offset = offsetNanos;
        taken++;
        Arena.spin(-offset);
    }

    boolean isLost() {
        return lost;
    }

    String outcome() {
        return lost ? LOST : WOKEN;
    }

    /** For a rally after which one more wake-up must complete the future with {@link #WOKEN}. */
    String outcome(Future<String> last) {
        String end = Arena.resultOf(last);
        return end.equals(Arena.HUNG) || lost ? LOST : end;
    }
}

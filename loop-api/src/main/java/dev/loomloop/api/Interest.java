package dev.loomloop.api;

import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Tells the promises upstream whether anybody still wants an outcome, because an {@link ExternalPromise} keeps its
 * loop alive only while somebody does. One instance spreads one change, without recursion: a chain can be a million
 * long. Owned by the loop.
 *
 * <p>A promise's first loss of interest is paid for by its creation. Later ones are not: callers that time out in turn
 * on a stuck chain would each walk all of it, twice. So a loss passes only a few revived promises at once, and goes on
 * from there after a pause, unless interest has returned. Meanwhile the loop stays alive, which is the safe side.
 */
final class Interest {
    // A promise's state. The promises upstream count it as interested in all but ABANDONED.
    static final byte WANTED = 0;
    static final byte ABANDONED = 1;
    /** Wanted again. */
    private static final byte REVIVED = 2;
    /** Not wanted, and a timer will say so upstream. */
    private static final byte FADING = 3;
    /** Wanted again, before that timer has fired. */
    private static final byte RESCUED = 4;

    private static final int REVIVED_LINKS_AT_ONCE = 64;
    private static final long PAUSE_MILLIS = 1_000;

    private final Queue<Settlement<?>> upstream = new ArrayDeque<>(1);
    private long linksLeft;

    private Interest(long links) {
        linksLeft = links;
    }

    static boolean isWanted(byte state) {
        return state != ABANDONED && state != FADING;
    }

    /** The promise has gained its only interested reaction, or has lost its last. */
    static void changed(Settlement<?> promise, boolean wanted) {
        new Interest(REVIVED_LINKS_AT_ONCE).spread(promise, wanted);
    }

    private static void afterPause(Settlement<?> promise) {
        boolean faded = promise.interest == FADING && promise.pending();
        promise.interest = REVIVED;
        if (faded) {
            new Interest(Long.MAX_VALUE).spread(promise, false);
        }
    }

    private void spread(Settlement<?> start, boolean wanted) {
        change(start, wanted);
        for (Settlement<?> next = upstream.poll(); next != null; next = upstream.poll()) {
            if (next.flipsOn(wanted)) {
                change(next, wanted);
            }
        }
    }

    private void change(Settlement<?> promise, boolean wanted) {
        byte before = promise.interest;
        if (before == FADING || before == RESCUED) {
            promise.interest = wanted ? RESCUED : FADING;
        } else if (before == REVIVED && (linksLeft -= promise.sourceCount()) < 0) {
            promise.engine.timer(() -> afterPause(promise), PAUSE_MILLIS, false).unref();
            promise.interest = FADING;
        } else {
            promise.interest = wanted ? REVIVED : ABANDONED;
            promise.onAbandonedChange(upstream);
        }
    }
}

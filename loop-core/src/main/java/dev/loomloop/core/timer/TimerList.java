package dev.loomloop.core.timer;

import org.jspecify.annotations.Nullable;

/** The timers of one duration, which fall due in the order they were armed. Owned by the loop. */
final class TimerList {
    final long durationMillis;

    /** When to look at the list again. Earlier than its first timer's due time if the one before was cancelled. */
    long expiryMicros;

    /** Breaks ties in expiry: the list that got its expiry first goes first. */
    long id;

    int heapIndex;

    @Nullable
    TimerList nextInBucket;

    @Nullable
    Timer first;

    private @Nullable Timer last;

    TimerList(long durationMillis) {
        this.durationMillis = durationMillis;
    }

    boolean precedes(TimerList other) {
        return expiryMicros < other.expiryMicros || (expiryMicros == other.expiryMicros && id < other.id);
    }

    void append(Timer timer) {
        timer.list = this;
        timer.previous = last;
        if (last == null) {
            first = timer;
        } else {
            last.next = timer;
        }
        last = timer;
    }

    void remove(Timer timer) {
        if (timer.previous == null) {
            first = timer.next;
        } else {
            timer.previous.next = timer.next;
        }
        if (timer.next == null) {
            last = timer.previous;
        } else {
            timer.next.previous = timer.previous;
        }
        timer.list = null;
        timer.previous = null;
        timer.next = null;
    }
}

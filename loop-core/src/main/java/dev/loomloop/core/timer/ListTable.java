package dev.loomloop.core.timer;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Timer lists by duration. A chained hash table that neither boxes its keys nor allocates entries. Owned by the loop. */
final class ListTable {
    private @Nullable TimerList[] buckets = new TimerList[64];
    private int size;

    @Nullable
    TimerList get(long durationMillis) {
        TimerList list = buckets[bucketOf(durationMillis)];
        while (list != null && list.durationMillis != durationMillis) {
            list = list.nextInBucket;
        }
        return list;
    }

    void add(TimerList list) {
        if (++size > buckets.length / 2) {
            grow();
        }
        link(list);
    }

    void remove(TimerList list) {
        size--;
        int bucket = bucketOf(list.durationMillis);
        TimerList before = requireNonNull(buckets[bucket]);
        if (before == list) {
            buckets[bucket] = list.nextInBucket;
            return;
        }
        while (before.nextInBucket != list) {
            before = requireNonNull(before.nextInBucket);
        }
        before.nextInBucket = list.nextInBucket;
    }

    private void grow() {
        @Nullable TimerList[] old = buckets;
        buckets = new TimerList[old.length * 2];
        for (TimerList chain : old) {
            for (TimerList list = chain, next; list != null; list = next) {
                next = list.nextInBucket;
                link(list);
            }
        }
    }

    private void link(TimerList list) {
        int bucket = bucketOf(list.durationMillis);
        list.nextInBucket = buckets[bucket];
        buckets[bucket] = list;
    }

    /** Multiplying by the golden ratio spreads round durations, which share their low bits. */
    private int bucketOf(long durationMillis) {
        return (int) ((durationMillis * 0x9E3779B97F4A7C15L) >>> 32) & (buckets.length - 1);
    }
}

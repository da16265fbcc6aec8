package dev.loomloop.stress.soak;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** Checks that each piece of work that began ends exactly once. Safe from any thread. */
final class Ledger {
    /** One piece of work. */
    final class Entry {
        private final String kind;

        private Entry(String kind) {
            this.kind = kind;
        }

        void end(String how) {
            verdict.check(open.remove(this), kind + " ended twice");
            ends.computeIfAbsent(label(kind, how), _ -> new LongAdder()).increment();
        }
    }

    private final Verdict verdict;
    private final Set<Entry> open = ConcurrentHashMap.newKeySet();
    private final Map<String, LongAdder> ends = new ConcurrentHashMap<>();

    Ledger(Verdict verdict) {
        this.verdict = verdict;
    }

    Entry begin(String kind) {
        Entry entry = new Entry(kind);
        open.add(entry);
        return entry;
    }

    /** Fails the run for each piece that has not ended within the limit. */
    void awaitAllEnded(Duration limit) throws InterruptedException {
        long start = System.nanoTime();
        while (!open.isEmpty() && System.nanoTime() - start < limit.toNanos()) {
            Thread.sleep(10);
        }
        open.forEach(entry -> verdict.check(false, entry.kind + " never ended"));
    }

    boolean hasSeen(String kind, String how) {
        return ends.containsKey(label(kind, how));
    }

    private static String label(String kind, String how) {
        return kind + ": " + how;
    }

    long ended() {
        return ends.values().stream().mapToLong(LongAdder::sum).sum();
    }

    /** How many of each kind ended in each way. */
    Map<String, LongAdder> tally() {
        return new TreeMap<>(ends);
    }
}

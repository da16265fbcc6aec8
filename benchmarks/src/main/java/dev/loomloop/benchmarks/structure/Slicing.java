package dev.loomloop.benchmarks.structure;

import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.benchmarks.harness.Target.atMost;

import dev.loomloop.api.task.TimeSlice;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;

/** What a time slice costs a hash loop, and how late it lets a timer be. Owned by the loop. */
final class Slicing {
    private static final int STEPS_PER_CALL = 1_000;
    private static final int CALLS = 20_000;
    private static final int ROUNDS = 15;
    private static final int TIMERS = 3;
    private static final long TIMER_MILLIS = 300;

    private int hash = 1;
    private long firedNanos;

    private Slicing() {}

    static Probe probe() {
        return new Probe("time-slice", "a call every 1,000 steps of FNV-1a; the worst of three 300 ms timers")
                .figure("cost", "%", atMost(10))
                .figure("timer lateness", "ms", atMost(10))
                .loomloop(resources -> OnLoomloop.call(OnLoomloop.start(resources), () -> {
                    Slicing slicing = new Slicing();
                    return new double[] {slicing.costPercent(), slicing.latenessMillis()};
                }));
    }

    /** The two loops take turns, and the best round of each counts. */
    private double costPercent() {
        long plain = Long.MAX_VALUE;
        long sliced = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            plain = Math.min(plain, plainNanos());
            sliced = Math.min(sliced, slicedNanos());
        }
        return 100.0 * (sliced - plain) / plain;
    }

    private long plainNanos() {
        long start = System.nanoTime();
        for (int call = 0; call < CALLS; call++) {
            work();
        }
        return System.nanoTime() - start;
    }

    private long slicedNanos() {
        long start = System.nanoTime();
        TimeSlice slice = new TimeSlice();
        for (int call = 0; call < CALLS; call++) {
            work();
            slice.giveWayIfUsedUp();
        }
        return System.nanoTime() - start;
    }

    private double latenessMillis() {
        double worst = 0;
        for (int timer = 0; timer < TIMERS; timer++) {
            long start = System.nanoTime();
            firedNanos = start;
            setTimeout(() -> firedNanos = System.nanoTime(), TIMER_MILLIS);
            while (firedNanos == start) {
                slicedNanos();
            }
            worst = Math.max(worst, (firedNanos - start) / 1e6 - TIMER_MILLIS);
        }
        return worst;
    }

    private void work() {
        int next = hash;
        for (int step = 0; step < STEPS_PER_CALL; step++) {
            next = (next ^ step) * 0x01000193;
        }
        hash = next;
    }
}

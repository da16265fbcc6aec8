package dev.loomloop.workers.pool;

import java.time.Duration;

/** A pool's totals. Guarded by the dispatcher's monitor. */
final class Tally {
    private final long builtNanos = System.nanoTime();

    long aborted;
    long refused;
    long workersStarted;

    private long completed;
    private long failed;

    // Doubles, because a long queue adds up centuries of waiting in hours.
    private double waitNanos;
    private double runNanos;

    void ran(boolean failure, long waited, long took) {
        if (failure) {
            failed++;
        } else {
            completed++;
        }
        waitNanos += (double) waited;
        runNanos += (double) took;
    }

    PoolStatistics snapshot(int workers, int running, int queued, int maxSize) {
        double capacityNanos = (double) maxSize * (double) Math.max(1, System.nanoTime() - builtNanos);
        return new PoolStatistics(
                workers,
                running,
                queued,
                completed,
                failed,
                aborted,
                refused,
                workersStarted,
                duration(waitNanos),
                duration(runNanos),
                runNanos / capacityNanos);
    }

    private static Duration duration(double nanos) {
        return Duration.ofSeconds((long) (nanos / 1e9), (long) (nanos % 1e9));
    }
}

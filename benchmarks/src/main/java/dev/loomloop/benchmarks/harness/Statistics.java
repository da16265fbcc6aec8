package dev.loomloop.benchmarks.harness;

import java.util.Arrays;

/** Order statistics of a few samples. */
public final class Statistics {
    private Statistics() {}

    /** Returns the middle sample, or the greater of the middle two. */
    public static double median(double[] samples) {
        return quantile(samples, 0.5);
    }

    /** Returns the sample that has this fraction of the samples below it. */
    public static double quantile(double[] samples, double fraction) {
        double[] sorted = samples.clone();
        Arrays.sort(sorted);
        return sorted[Math.min(sorted.length - 1, (int) (sorted.length * fraction))];
    }
}

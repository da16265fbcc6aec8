package dev.loomloop.benchmarks.runner;

import dev.loomloop.benchmarks.harness.Statistics;

/** A measured value, and whether the rounds behind it agreed. */
record Figure(double value, boolean steady) {
    private static final double STEADY_SPREAD = 0.2;

    static Figure medianOf(double... rounds) {
        double median = Statistics.median(rounds);
        double spread = Statistics.quantile(rounds, 0.75) - Statistics.quantile(rounds, 0.25);
        return new Figure(median, spread <= STEADY_SPREAD * Math.abs(median));
    }
}

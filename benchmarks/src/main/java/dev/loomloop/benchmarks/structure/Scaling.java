package dev.loomloop.benchmarks.structure;

import static dev.loomloop.benchmarks.harness.Target.atMost;

import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** How much longer ten times the work takes. Built and read by one thread. */
public final class Scaling {
    private static final int SMALL = 2_000;
    private static final int LARGE = 10 * SMALL;
    private static final int ROUNDS = 5;

    /** The large size no longer fits the caches. Quadratic work would show as a hundred. */
    private static final double FAR_BELOW_QUADRATIC = 20;

    private final Map<String, IntUnaryOperator> shapes = new LinkedHashMap<>();

    /** Adds work that runs in a body at the given size, and returns how much of it was completed. */
    public Scaling add(String label, IntUnaryOperator shape) {
        shapes.put(label, shape);
        return this;
    }

    /** Returns a probe with one figure for each kind of work. */
    public Probe probe(String name) {
        Probe probe = new Probe(name, "the time for 20,000 at once over that for 2,000; best of five");
        shapes.keySet().forEach(label -> probe.figure(label, "times", atMost(FAR_BELOW_QUADRATIC)));
        return probe.loomloop(resources -> OnLoomloop.call(
                OnLoomloop.start(resources),
                () -> shapes.values().stream().mapToDouble(Scaling::growth).toArray()));
    }

    private static double growth(IntUnaryOperator shape) {
        // The large size goes first, and so warms the small one up.
        return bestNanos(shape, LARGE) / bestNanos(shape, SMALL);
    }

    private static double bestNanos(IntUnaryOperator shape, int size) {
        long best = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            int completed = shape.applyAsInt(size);
            best = Math.min(best, System.nanoTime() - start);
            if (completed != size) {
                throw new IllegalStateException("Completed " + completed + " of " + size);
            }
        }
        return (double) best;
    }
}

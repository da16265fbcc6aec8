package dev.loomloop.benchmarks.structure;

import static dev.loomloop.benchmarks.harness.Target.atMost;

import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import java.util.Arrays;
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

    /** Adds a {@linkplain Sized shape}. */
    public Scaling add(String label, IntUnaryOperator shape) {
        shapes.put(label, shape);
        return this;
    }

    /** Returns a probe with one figure for each kind of work. */
    public Probe probe(String name) {
        Probe probe = new Probe(name, "the time for 20,000 at once over that for 2,000; median of five");
        shapes.keySet().forEach(label -> probe.figure(label, "times", atMost(FAR_BELOW_QUADRATIC)));
        return probe.loomloop(resources -> OnLoomloop.call(
                OnLoomloop.start(resources),
                () -> shapes.values().stream().mapToDouble(Scaling::growth).toArray()));
    }

    /** The sizes take turns, over equal amounts of work, so that a change in the machine's pace affects both. */
    private static double growth(IntUnaryOperator shape) {
        nanosPerCall(shape, LARGE);
        double[] ratios = new double[ROUNDS];
        Arrays.setAll(ratios, _ -> nanosPerCall(shape, LARGE) / nanosPerCall(shape, SMALL));
        Arrays.sort(ratios);
        return ratios[ROUNDS / 2];
    }

    private static double nanosPerCall(IntUnaryOperator shape, int size) {
        int calls = LARGE / size;
        long start = System.nanoTime();
        for (int call = 0; call < calls; call++) {
            int completed = shape.applyAsInt(size);
            if (completed != size) {
                throw new IllegalStateException("Completed " + completed + " of " + size);
            }
        }
        return (double) (System.nanoTime() - start) / calls;
    }
}

package dev.loomloop.benchmarks.files;

import dev.loomloop.api.Action;
import dev.loomloop.benchmarks.harness.Peers;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Resources;
import dev.loomloop.benchmarks.harness.Statistics;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import dev.loomloop.core.EventLoop;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * File operations that are timed one after another in one directory, each on what the earlier ones left. Each is written
 * for Loomloop and for blocking Java. Building a script touches no file. Owned by the thread that builds it.
 */
abstract class Script {
    private static final int LEAST_ROUNDS = 5;

    /** One of a step's calls, given its index. */
    interface Call {
        void make(int index) throws Exception;
    }

    /** One round, in a fresh directory. */
    interface Player {
        /** Returns the nanoseconds a call of each timed step. */
        double[] play(Function<Path, Script> script) throws Exception;
    }

    /** What a probe does with a runtime's player. */
    interface Session {
        double[] figures(Player player) throws Exception;
    }

    /** A step without a label is not timed. */
    private record Step(String label, int calls, Call loomloop, Call blocking) {}

    private final List<Step> steps = new ArrayList<>();

    final void time(String label, int calls, Call loomloop, Call blocking) {
        steps.add(new Step(label, calls, loomloop, blocking));
    }

    final void once(String label, Action loomloop, Action blocking) {
        time(label, 1, _ -> loomloop.run(), _ -> blocking.run());
    }

    final void untimed(Action loomloop, Action blocking) {
        once("", loomloop, blocking);
    }

    final void untimed(Action both) {
        untimed(both, both);
    }

    final List<String> labels() {
        return steps.stream().map(Step::label).filter(label -> !label.isEmpty()).toList();
    }

    /** Fails the measurement unless the result has this size, or is this number. */
    static void expect(long size, Object result) {
        long actual = switch (result) {
            case byte[] bytes -> bytes.length;
            case String text -> text.length();
            case Collection<?> items -> items.size();
            case Boolean yes -> yes ? 1 : 0;
            default -> ((Number) result).longValue();
        };
        if (actual != size) {
            throw new IllegalStateException("Counted " + actual + " instead of " + size);
        }
    }

    static long count(Iterable<?> items) {
        long count = 0;
        for (Object _ : items) {
            count++;
        }
        return count;
    }

    /** Has the probe take the session on Loomloop and on blocking Java. */
    static Probe onBoth(Probe probe, Session session) {
        return probe.loomloop(resources -> {
                    EventLoop loop = OnLoomloop.start(resources);
                    return OnLoomloop.call(loop, () -> session.figures(script -> play(script, Step::loomloop)));
                })
                .peer(Peers.PLAIN_JAVA, _ -> session.figures(script -> play(script, Step::blocking)));
    }

    private static double[] play(Function<Path, Script> script, Function<Step, Call> side) throws Exception {
        Resources resources = new Resources();
        try {
            List<Double> nanos = new ArrayList<>();
            for (Step step : script.apply(resources.temporaryDirectory()).steps) {
                Call call = side.apply(step);
                long start = System.nanoTime();
                for (int i = 0; i < step.calls(); i++) {
                    call.make(i);
                }
                if (!step.label().isEmpty()) {
                    nanos.add((double) (System.nanoTime() - start) / step.calls());
                }
            }
            return nanos.stream().mapToDouble(Double::doubleValue).toArray();
        } finally {
            resources.closeAll();
        }
    }

    /** Repeats the round for this long, and gives each figure's median over the later half, in the given unit. */
    static double[] medians(Duration length, double nanosPerUnit, Callable<double[]> round) throws Exception {
        List<double[]> rounds = new ArrayList<>();
        long start = System.nanoTime();
        while (rounds.size() < LEAST_ROUNDS || System.nanoTime() - start < length.toNanos()) {
            rounds.add(round.call());
        }
        List<double[]> warm = rounds.subList(rounds.size() / 2, rounds.size());
        return IntStream.range(0, warm.getFirst().length)
                .mapToDouble(step -> Statistics.median(
                                warm.stream().mapToDouble(times -> times[step]).toArray())
                        / nanosPerUnit)
                .toArray();
    }
}

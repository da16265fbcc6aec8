package dev.loomloop.benchmarks.harness;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** A bound on one of Loomloop's figures. Every figure is a cost: less is better. */
public final class Target {
    /** How a figure stands to its target. */
    public enum Verdict {
        MET,
        MISSED,
        /** No measured peer refutes the target, but one that it names was not measured. */
        UNKNOWN
    }

    private final String text;
    private final List<String> peers;
    private final ToDoubleFunction<Map<String, Double>> limit;

    private Target(String text, List<String> peers, ToDoubleFunction<Map<String, Double>> limit) {
        this.text = text;
        this.peers = peers;
        this.limit = limit;
    }

    /** At least this many times as fast as each peer: 2 means half its time. */
    public static Target faster(double times, String... peers) {
        return relative(plain(times) + "x ", 1 / times, List.of(peers));
    }

    /** At most this many times the time of each peer. */
    public static Target within(double times, String... peers) {
        return relative("within " + plain(times) + "x of ", times, List.of(peers));
    }

    /** At most this figure, in the row's own unit. */
    public static Target atMost(double limit) {
        return new Target("at most " + plain(limit), List.of(), _ -> limit);
    }

    private static Target relative(String prefix, double factor, List<String> peers) {
        if (peers.isEmpty()) {
            throw new IllegalArgumentException("A relative target names at least one peer");
        }
        return new Target(prefix + String.join(", ", peers), peers, figures -> factor * best(peers, figures));
    }

    private static double best(List<String> peers, Map<String, Double> figures) {
        double best = Double.POSITIVE_INFINITY;
        for (String peer : peers) {
            best = Math.min(best, figures.getOrDefault(peer, best));
        }
        return best;
    }

    /** Judges Loomloop's figure, given the peers' figures from the same run. */
    public Verdict judge(double figure, Map<String, Double> peerFigures) {
        if (figure > limit.applyAsDouble(peerFigures)) {
            return Verdict.MISSED;
        }
        return peerFigures.keySet().containsAll(peers) ? Verdict.MET : Verdict.UNKNOWN;
    }

    @Override
    public String toString() {
        return text;
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}

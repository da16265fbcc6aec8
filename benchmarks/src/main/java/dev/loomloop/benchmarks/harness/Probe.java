package dev.loomloop.benchmarks.harness;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A measurement that is taken once, in a fresh process, and gives one or more figures. Node and Bun
 * take part when the suite's script has a probe of the same name. Built and read by one thread.
 */
public final class Probe {
    /** One runtime's way of taking the measurement. */
    @FunctionalInterface
    public interface Reading {
        /** Returns the figures in the order in which the probe declares them. */
        double[] take(Resources resources) throws Exception;
    }

    private final String name;
    private final String description;
    private final Map<String, Reading> readings = new LinkedHashMap<>();
    private final List<Row> rows = new ArrayList<>();

    /** Describes a probe. */
    public Probe(String name, String description) {
        this.name = name;
        this.description = description;
    }

    /** Declares the next figure, with its targets in both modes. */
    public Probe figure(String label, String unit, Target... targets) {
        rows.add(new Row(name + ": " + label, unit, List.of(targets), List.of(targets)));
        return this;
    }

    /** Sets how Loomloop is measured. */
    public Probe loomloop(Reading reading) {
        return peer(Peers.LOOMLOOP, reading);
    }

    /** Adds a JVM peer, under the name of its column. */
    public Probe peer(String peer, Reading reading) {
        readings.put(peer, reading);
        return this;
    }

    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    public Map<String, Reading> readings() {
        return Collections.unmodifiableMap(readings);
    }

    public List<Row> rows() {
        return List.copyOf(rows);
    }
}

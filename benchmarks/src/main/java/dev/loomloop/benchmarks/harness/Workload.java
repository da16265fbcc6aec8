package dev.loomloop.benchmarks.harness;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Work that is timed in its steady state, in nanoseconds per operation. Node and Bun take part when
 * the suite's script has a workload of the same name. Built and read by one thread.
 */
public final class Workload {
    private final String name;
    private final String description;
    private final int operations;
    private final Map<String, Subject> subjects = new LinkedHashMap<>();
    private List<Target> carried = List.of();
    private List<Target> portable = List.of();
    private List<String> jvmArguments = List.of();

    /**
     * Describes a workload.
     *
     * @param description what one operation is
     * @param operations the size of a batch: enough to hide the hop into the loop (about 20 us), and
     *     few enough that the slowest runtime needs well under 100 ms
     */
    public Workload(String name, String description, int operations) {
        this.name = name;
        this.description = description;
        this.operations = operations;
    }

    /** Sets how Loomloop does the work. */
    public Workload loomloop(Subject subject) {
        return peer(Peers.LOOMLOOP, subject);
    }

    /** Adds a JVM peer, under the name of its column. */
    public Workload peer(String peer, Subject subject) {
        subjects.put(peer, subject);
        return this;
    }

    /** Sets the targets of both modes. */
    public Workload targets(Target... targets) {
        return carried(targets).portable(targets);
    }

    /** Sets the targets of the carried mode. */
    public Workload carried(Target... targets) {
        carried = List.of(targets);
        return this;
    }

    /** Sets the targets of the portable mode. */
    public Workload portable(Target... targets) {
        portable = List.of(targets);
        return this;
    }

    /** Sets arguments for every JVM that runs this workload. */
    public Workload withJvmArguments(String... arguments) {
        jvmArguments = List.of(arguments);
        return this;
    }

    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    public int operations() {
        return operations;
    }

    public Map<String, Subject> subjects() {
        return Collections.unmodifiableMap(subjects);
    }

    public List<String> jvmArguments() {
        return jvmArguments;
    }

    public Row row() {
        return new Row(name, "ns", carried, portable);
    }
}

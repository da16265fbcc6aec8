package dev.loomloop.benchmarks.harness;

import java.util.List;

/** One line of the table, with the targets of each mode. */
public record Row(String name, String unit, List<Target> carried, List<Target> portable) {}

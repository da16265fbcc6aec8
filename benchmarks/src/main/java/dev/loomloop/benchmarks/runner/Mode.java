package dev.loomloop.benchmarks.runner;

import dev.loomloop.benchmarks.harness.Row;
import dev.loomloop.benchmarks.harness.Target;
import dev.loomloop.core.EventLoop;
import java.util.ArrayList;
import java.util.List;

/** Loomloop's two columns. */
enum Mode {
    CARRIED("Carried"),
    PORTABLE("Portable");

    static final String OPENS = "--add-opens=java.base/java.lang=ALL-UNNAMED";

    private static final String EXPECTED = "benchmarks.mode";

    final String column;

    Mode(String column) {
        this.column = column;
    }

    static boolean isColumn(String column) {
        return column.equals(CARRIED.column) || column.equals(PORTABLE.column);
    }

    /** Called in a fork, so that one mode's figure is never published as the other's. */
    static void checkExpected() {
        String expected = System.getProperty(EXPECTED);
        if (expected != null && EventLoop.isCarried() != (valueOf(expected) == CARRIED)) {
            throw new IllegalStateException("The loop did not choose the mode " + expected);
        }
    }

    List<String> jvmArguments() {
        List<String> arguments = new ArrayList<>();
        arguments.add("-D" + EXPECTED + "=" + name());
        if (this == CARRIED) {
            arguments.add(OPENS);
        }
        return arguments;
    }

    List<Target> targets(Row row) {
        return this == CARRIED ? row.carried() : row.portable();
    }
}

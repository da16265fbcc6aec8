package dev.loomloop.benchmarks.runner;

import dev.loomloop.benchmarks.harness.Row;
import dev.loomloop.benchmarks.harness.Target;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import java.util.ArrayList;
import java.util.List;

/** Loomloop's two columns. */
enum Mode {
    CARRIED("Carried"),
    PORTABLE("Portable");

    final String column;

    Mode(String column) {
        this.column = column;
    }

    static boolean isColumn(String column) {
        return column.equals(CARRIED.column) || column.equals(PORTABLE.column);
    }

    List<String> jvmArguments() {
        List<String> arguments = new ArrayList<>();
        arguments.add("-D" + OnLoomloop.EXPECTED_MODE + "=" + name());
        if (this == CARRIED) {
            arguments.add("--add-opens=java.base/java.lang=ALL-UNNAMED");
        }
        return arguments;
    }

    List<Target> targets(Row row) {
        return this == CARRIED ? row.carried() : row.portable();
    }
}

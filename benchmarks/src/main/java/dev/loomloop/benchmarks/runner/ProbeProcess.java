package dev.loomloop.benchmarks.runner;

import dev.loomloop.benchmarks.Suites;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Resources;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;

/** The fresh JVM in which one probe is taken. Its arguments are suite, probe and runtime. */
final class ProbeProcess {
    private ProbeProcess() {}

    static void main(String[] arguments) throws Exception {
        Mode.checkExpected();
        Probe probe = Suites.named(arguments[0]).probes().stream()
                .filter(candidate -> candidate.name().equals(arguments[1]))
                .findFirst()
                .orElseThrow();
        Resources resources = new Resources();
        try {
            double[] figures =
                    Objects.requireNonNull(probe.readings().get(arguments[2])).take(resources);
            System.out.println(Arrays.stream(figures).mapToObj(Double::toString).collect(Collectors.joining(" ")));
        } finally {
            resources.closeAll();
        }
    }
}

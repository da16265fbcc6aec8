package dev.loomloop.benchmarks;

import dev.loomloop.benchmarks.harness.Suite;
import java.util.ArrayList;
import java.util.List;

/** Every suite, in the order of the printed table. */
public final class Suites {
    private Suites() {}

    /** Returns the suites. */
    public static List<Suite> all() {
        List<Suite> suites = new ArrayList<>();
        suites.add(new dev.loomloop.benchmarks.core.CoreSuite());
        suites.add(new dev.loomloop.benchmarks.engine.EngineSuite());
        suites.add(new dev.loomloop.benchmarks.load.LoadSuite());
        suites.add(new dev.loomloop.benchmarks.cancellation.CancellationSuite());
        suites.add(new dev.loomloop.benchmarks.structure.StructureSuite());
        suites.add(new dev.loomloop.benchmarks.streams.StreamsSuite());
        suites.add(new dev.loomloop.benchmarks.files.FilesSuite());
        suites.add(new dev.loomloop.benchmarks.workers.WorkersSuite());
        suites.add(new dev.loomloop.benchmarks.reactor.ReactorSuite());
        return suites;
    }

    /** Returns the suite of this name. */
    public static Suite named(String name) {
        return all().stream()
                .filter(suite -> suite.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}

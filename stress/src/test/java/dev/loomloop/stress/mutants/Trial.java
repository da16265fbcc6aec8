package dev.loomloop.stress.mutants;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Runs one test class, and writes its first failure, if it has one, to a file. */
public final class Trial {
    private Trial() {}

    /** The arguments are the class and the file. */
    public static void main(String[] args) throws Exception {
        var listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectClass(args[0]))
                                .build(),
                        listener);
        if (listener.getSummary().getTestsStartedCount() == 0) {
            throw new IllegalStateException("No test of " + args[0] + " ran");
        }
        var failures = listener.getSummary().getFailures();
        if (!failures.isEmpty()) {
            Throwable first = failures.getFirst().getException();
            first.printStackTrace();
            Files.writeString(
                    Path.of(args[1]), first instanceof AssertionError ? first.getMessage() : first.toString());
        }
        // A mutant may have left threads that never end.
        Runtime.getRuntime().halt(0);
    }
}

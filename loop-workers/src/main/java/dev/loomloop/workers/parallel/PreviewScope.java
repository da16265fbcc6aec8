package dev.loomloop.workers.parallel;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.StructuredTaskScope;
import org.jspecify.annotations.Nullable;

/** The only class that uses a preview API, and so the only one that the JVM refuses to load without the flag. */
@SuppressWarnings("preview")
final class PreviewScope {
    private PreviewScope() {}

    /** Calling it makes the JVM load this class. */
    static void load() {}

    /**
     * Runs the tasks until all have ended or one returns true, and then interrupts the rest and waits for them.
     *
     * @return false if the deadline came first
     */
    static boolean run(List<Callable<Boolean>> tasks, @Nullable Duration deadline) throws InterruptedException {
        var joiner = StructuredTaskScope.Joiner.<Boolean>allUntil(ended -> ended.get());
        try (var scope = StructuredTaskScope.open(joiner, settings -> {
            var named = settings.withName("loomloop-parallel")
                    .withThreadFactory(
                            Thread.ofVirtual().name("loomloop-subtask").factory());
            return deadline == null ? named : named.withTimeout(deadline);
        })) {
            tasks.forEach(scope::fork);
            scope.join();
            return true;
        } catch (StructuredTaskScope.TimeoutException _) {
            return false;
        }
    }
}

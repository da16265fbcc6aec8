package dev.loomloop.api;

import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** What a scope will throw: its first failure, with each later one suppressed on it once. Owned by the loop. */
final class ScopeFailure {
    private final Engine engine;
    private final Throwable first;

    /** Bodies that await the same promise fail with the same object. */
    private final Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>(2));

    private boolean takesSuppressed;

    ScopeFailure(Engine engine, Throwable first) {
        this.engine = engine;
        this.first = first;
        seen.add(first);
    }

    Throwable first() {
        return first;
    }

    /** An abort only echoes the first failure, but it may carry failures of the clean-up that it set off. */
    void add(Throwable later) {
        if (!seen.contains(later)) {
            Failures.beyondAbort(later).forEach(this::addIfNew);
        }
    }

    private void addIfNew(Throwable later) {
        if (!seen.add(later)) {
            return;
        }
        first.addSuppressed(later);
        // Shared exceptions turn suppression off, and so do those that the JVM throws from hot code.
        takesSuppressed = takesSuppressed || first.getSuppressed().length > 0;
        if (!takesSuppressed) {
            engine.warn("A body failed in a scope that was already failing with " + first, later);
        }
    }
}

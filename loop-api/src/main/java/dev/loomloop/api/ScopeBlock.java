package dev.loomloop.api;

import org.jspecify.annotations.Nullable;

/** A {@link ScopeBody} with no result. */
@FunctionalInterface
public interface ScopeBlock<X extends Exception> {
    /** Forks bodies. */
    void run(TaskScope scope) throws X;

    /** This block as a body whose result is null. */
    default ScopeBody<@Nullable Void, X> asBody() {
        return scope -> {
            run(scope);
            return null;
        };
    }
}

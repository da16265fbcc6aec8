package dev.loomloop.api;

import org.jspecify.annotations.Nullable;

/** The code of a scope that has a result. The method that runs it declares the same checked exception. */
@FunctionalInterface
public interface ScopeBody<T extends @Nullable Object, X extends Exception> {
    /** Forks bodies and computes the result. */
    T call(TaskScope scope) throws X;
}

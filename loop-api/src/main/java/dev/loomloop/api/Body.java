package dev.loomloop.api;

import org.jspecify.annotations.Nullable;

/** Code with a result. The method that runs it declares the same checked exception. */
@FunctionalInterface
public interface Body<T extends @Nullable Object, X extends Exception> {
    /** Computes the result. */
    T call() throws X;
}

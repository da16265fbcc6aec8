package dev.loomloop.api;

import org.jspecify.annotations.Nullable;

/** Turns a failure into a result, or rethrows it as it is. */
@FunctionalInterface
public interface Recovery<E extends Throwable, R extends @Nullable Object> {
    /** Computes the result that replaces the failure. */
    R apply(E error) throws Throwable;
}

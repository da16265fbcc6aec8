package dev.loomloop.api;

import org.jspecify.annotations.Nullable;

/** A function that may throw. */
@FunctionalInterface
public interface Fn<T extends @Nullable Object, R extends @Nullable Object> {
    /** Computes the result. */
    R apply(T value) throws Exception;
}

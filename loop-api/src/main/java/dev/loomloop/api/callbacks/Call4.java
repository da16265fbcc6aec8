package dev.loomloop.api.callbacks;

import org.jspecify.annotations.Nullable;

/** A method with four parameters and no result. */
@FunctionalInterface
public interface Call4<
        A extends @Nullable Object,
        B extends @Nullable Object,
        C extends @Nullable Object,
        D extends @Nullable Object> {
    /** Calls it. */
    void call(A first, B second, C third, D fourth) throws Exception;
}

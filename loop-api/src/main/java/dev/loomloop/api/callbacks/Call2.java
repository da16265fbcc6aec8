package dev.loomloop.api.callbacks;

import org.jspecify.annotations.Nullable;

/** A method with two parameters and no result. */
@FunctionalInterface
public interface Call2<A extends @Nullable Object, B extends @Nullable Object> {
    /** Calls it. */
    void call(A first, B second) throws Exception;
}

package dev.loomloop.api.callbacks;

import org.jspecify.annotations.Nullable;

/** A method with three parameters and no result. */
@FunctionalInterface
public interface Call3<A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object> {
    /** Calls it. */
    void call(A first, B second, C third) throws Exception;
}

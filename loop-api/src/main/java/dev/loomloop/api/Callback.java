package dev.loomloop.api;

import org.jspecify.annotations.Nullable;

/** Node's error-first callback. */
@FunctionalInterface
public interface Callback<T extends @Nullable Object> {
    /** Reports the outcome. The value means nothing when there is an error. */
    void done(@Nullable Throwable errorOrNull, @Nullable T value);
}

package dev.loomloop.api;

import org.jspecify.annotations.Nullable;

/** A callback that is given a value. */
@FunctionalInterface
public interface Handler<T extends @Nullable Object> {
    /** Handles the value. */
    void accept(T value) throws Exception;
}

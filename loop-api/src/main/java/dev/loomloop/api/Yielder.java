package dev.loomloop.api;

import org.jspecify.annotations.Nullable;

/** Where a generator's body sends its items. */
@FunctionalInterface
public interface Yielder<T extends @Nullable Object> {
    /**
     * Hands over one item, waiting for demand. Call it from an async body.
     *
     * @throws AbortException if the consumer has gone
     */
    void emit(T item);
}

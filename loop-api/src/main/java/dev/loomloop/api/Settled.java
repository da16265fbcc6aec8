package dev.loomloop.api;

import org.jspecify.annotations.Nullable;

/** The outcome of one promise, as {@link Promise#allSettled} gives it. */
public sealed interface Settled<T extends @Nullable Object> {
    /** It had a value. */
    record Fulfilled<T extends @Nullable Object>(T value) implements Settled<T> {}

    /** It failed. */
    record Rejected<T extends @Nullable Object>(Throwable reason) implements Settled<T> {}
}

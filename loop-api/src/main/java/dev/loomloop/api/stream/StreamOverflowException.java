package dev.loomloop.api.stream;

import org.jspecify.annotations.Nullable;

/** A source pushed more than its stream's buffer holds. The reader has had every item before the refused one. */
public final class StreamOverflowException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    StreamOverflowException(int capacity, @Nullable Throwable cause) {
        super(
                "The stream's buffer of " + capacity + " items is full, and its source could not wait."
                        + " Read faster, give it a larger buffer, or choose another OverflowPolicy.",
                cause);
    }
}

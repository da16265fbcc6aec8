package dev.loomloop.api.stream;

import org.jspecify.annotations.Nullable;

/** An {@link AsyncChannel} is closed: the item was not sent, or there is none left to receive. */
public final class ChannelClosedException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    ChannelClosedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}

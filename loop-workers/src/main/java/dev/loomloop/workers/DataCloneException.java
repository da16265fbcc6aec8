package dev.loomloop.workers;

import org.jspecify.annotations.Nullable;

/** A value cannot be cloned or transferred. It is thrown at the sender, and nothing has been sent or detached. */
public final class DataCloneException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final String path;

    /** For the value at the given path. */
    public DataCloneException(String path, String problem, @Nullable Throwable cause) {
        super("Cannot clone " + path + ": " + problem, cause);
        this.path = path;
    }

    /** The way to the value, such as {@code message.orders[2].customer}. The middle of a long one is left out. */
    public String path() {
        return path;
    }
}

package dev.loomloop.core;

import static java.util.Objects.requireNonNull;

/** The loop can never move again. Its own stack trace is that of the blocked code, and its cause shows the holder. */
public final class DeadlockException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    /** For the two stacks that make up the deadlock. */
    public DeadlockException(String message, StackTraceElement[] blocked, StackTraceElement[] holder) {
        super(message, new IllegalStateException("The code that has given way and holds the lock"));
        setStackTrace(blocked);
        requireNonNull(getCause()).setStackTrace(holder);
    }
}

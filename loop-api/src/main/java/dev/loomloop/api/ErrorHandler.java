package dev.loomloop.api;

/** A callback that is given a failure, and may rethrow it as it is. */
@FunctionalInterface
public interface ErrorHandler {
    /** Handles the failure. */
    void accept(Throwable error) throws Throwable;
}

package dev.loomloop.api;

/** A callback with no argument and no result. */
@FunctionalInterface
public interface Action {
    /** Does the work. */
    void run() throws Exception;
}

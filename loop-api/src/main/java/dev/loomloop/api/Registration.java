package dev.loomloop.api;

/** A listener's place in a list. */
@FunctionalInterface
public interface Registration extends AutoCloseable {
    /** Removes the listener. Does nothing the second time. */
    @Override
    void close();
}

package dev.loomloop.api;

/** Something scheduled on a loop. It belongs to that loop: every method throws on another thread. */
public interface Handle extends AutoCloseable {
    /** Stops it for good. Does nothing if it has already stopped. */
    void cancel();

    /** Makes it keep the loop alive, as a new handle does. */
    Handle ref();

    /** Lets the loop end while it is still scheduled. */
    Handle unref();

    /** Whether it keeps the loop alive while scheduled. */
    default boolean hasRef() {
        return true;
    }

    /** The same as {@link #cancel}. */
    @Override
    default void close() {
        cancel();
    }
}

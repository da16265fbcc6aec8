package dev.loomloop.api;

/** A callback with no argument and no result. */
@FunctionalInterface
public interface Action extends Block<Exception> {
    @Override
    void run() throws Exception;
}

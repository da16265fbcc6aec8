package dev.loomloop.api;

import org.jspecify.annotations.Nullable;

/** A {@link Body} with no result. */
@FunctionalInterface
public interface Block<X extends Exception> {
    /** Does the work. */
    void run() throws X;

    /** This block as a body whose result is null. */
    default Body<@Nullable Void, X> asBody() {
        return () -> {
            run();
            return null;
        };
    }
}

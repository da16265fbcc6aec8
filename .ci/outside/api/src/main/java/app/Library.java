package app;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.sleep;

import dev.loomloop.api.Promise;

/** A library for loops, which leaves the engine to its users. */
public final class Library {
    private Library() {}

    public static Promise<Integer> answer() {
        return async(() -> {
            sleep(1);
            return 42;
        });
    }
}

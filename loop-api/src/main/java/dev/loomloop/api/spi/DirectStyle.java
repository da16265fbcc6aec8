package dev.loomloop.api.spi;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Async;
import dev.loomloop.api.Promise;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a call that waits, and that owns its work, out of an operation that gives a promise. */
public final class DirectStyle {
    private DirectStyle() {}

    /**
     * Starts the operation and waits for it on the calling body. An abort goes to the operation and not to the wait, so
     * a result that came first is not lost: it is returned, and the next wait throws.
     *
     * @param name the subject of the error's first sentence, if the caller is not a body
     */
    public static <T extends @Nullable Object> T await(String name, Function<AbortSignal, Promise<T>> operation) {
        AsyncBody body = AsyncBody.current(name);
        body.checkAbort();
        Promise<T> outcome = operation.apply(body.signal());
        try (var _ = body.enter(true)) {
            return Async.await(outcome);
        }
    }
}

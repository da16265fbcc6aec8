package dev.loomloop.api;

import dev.loomloop.api.spi.Engine;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The outcome of an async body. Owned by its loop. */
final class BodyPromise<T extends @Nullable Object> extends Promise<T> implements Callback<T> {
    BodyPromise(Engine engine) {
        super(engine);
    }

    static <T extends @Nullable Object> Promise<T> start(Callable<T> body) {
        Engine engine = Engine.current();
        BodyPromise<T> promise = new BodyPromise<>(engine);
        engine.newBody(body, promise).start();
        return promise;
    }

    @Override
    String kind() {
        return "another body";
    }

    /** Called on the body's own thread, as its last act. */
    @Override
    public void done(@Nullable Throwable error, @Nullable T value) {
        if (engine.isUnwinding()) {
            keepOnlyWaiters();
        }
        complete(error, value);
    }
}

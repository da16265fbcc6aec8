package dev.loomloop.api;

import dev.loomloop.api.spi.Engine;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A promise that something outside the loop will settle. It keeps the loop alive unless abandoned. Owned by its loop. */
final class ExternalPromise<T extends @Nullable Object> extends Promise<T> {
    final Handle hold;
    private final String description;

    ExternalPromise(Engine engine, String description) {
        super(engine);
        this.description = description;
        hold = engine.hold(description);
    }

    @Override
    String kind() {
        return "an outside completion (" + description + ")";
    }

    @Override
    void onAbandonedChange(Queue<Settlement<?>> sources) {
        if (abandoned()) {
            hold.unref();
        } else {
            hold.ref();
        }
    }
}

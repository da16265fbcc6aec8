package dev.loomloop.api;

import dev.loomloop.api.spi.Engine;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A promise that something outside the loop will settle. It keeps the loop alive unless abandoned. Owned by its loop. */
final class ExternalPromise<T extends @Nullable Object> extends Promise<T> {
    private final String description;

    /** Given up, not just unref'd, so that the loop keeps nothing of a completion that never comes. */
    private @Nullable Handle hold;

    private boolean released;

    ExternalPromise(Engine engine, String description) {
        super(engine);
        this.description = description;
        updateHold();
    }

    /** From now on it does not keep the loop alive. */
    void release() {
        released = true;
        updateHold();
    }

    @Override
    void onAbandonedChange(Queue<Settlement<?>> sources) {
        super.onAbandonedChange(sources);
        updateHold();
    }

    private void updateHold() {
        if (hold != null) {
            hold.cancel();
        }
        hold = released || abandoned() ? null : engine.hold(description);
    }

    @Override
    String kind() {
        return "an outside completion (" + description + ")";
    }
}

package dev.loomloop.api.sync;

import dev.loomloop.api.spi.Engine;
import org.jspecify.annotations.Nullable;

/** Gives an object to the first loop that uses it, so that it can be made anywhere. Safe from any thread. */
final class LoopBinding {
    private final String what;

    /** Written once, under this object's monitor. Only the owner relies on reading it without. */
    private @Nullable Engine engine;

    /** @param what the subject of an error's first sentence, such as "This mutex" */
    LoopBinding(String what) {
        this.what = what;
    }

    /** Throws {@link IllegalStateException} unless the caller is on the owning loop. */
    void check() {
        Engine caller = Engine.currentOrNull();
        if (caller == null || !caller.equals(engine)) {
            bindOrRefuse();
        }
    }

    private synchronized void bindOrRefuse() {
        if (engine == null) {
            engine = Engine.current();
        }
        engine.checkCurrent(what);
    }
}

package dev.loomloop.core.handle;

import dev.loomloop.api.spi.Engine;

/** The handles of one kind, and how many of them keep the loop alive. Owned by the loop. */
public abstract class HandleGroup {
    final Engine engine;
    int active;
    int refed;

    protected HandleGroup(Engine engine) {
        this.engine = engine;
    }

    public final Engine engine() {
        return engine;
    }

    public final int active() {
        return active;
    }

    /** How many active handles are ref'd. */
    public final int refed() {
        return refed;
    }
}

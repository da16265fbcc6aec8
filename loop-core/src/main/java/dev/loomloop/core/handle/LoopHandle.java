package dev.loomloop.core.handle;

import dev.loomloop.api.Handle;

/** The life cycle that all handles share: active or not, ref'd or not. Owned by the loop. */
public abstract class LoopHandle<G extends HandleGroup> implements Handle {
    protected final G group;
    private boolean active;
    private boolean refed = true;

    protected LoopHandle(G group) {
        this.group = group;
    }

    public final boolean isActive() {
        return active;
    }

    /** {@link #hasRef} without the thread check. */
    public final boolean isRefed() {
        return refed;
    }

    /** Returns whether that was a change. */
    public final boolean setActive(boolean now) {
        if (active == now) {
            return false;
        }
        active = now;
        HandleGroup counts = group;
        int change = now ? 1 : -1;
        counts.active += change;
        if (refed) {
            counts.refed += change;
        }
        return true;
    }

    protected final void checkOwner() {
        HandleGroup owner = group;
        owner.engine.checkCurrent("This handle");
    }

    @Override
    public Handle ref() {
        return setRefed(true);
    }

    @Override
    public Handle unref() {
        return setRefed(false);
    }

    @Override
    public final boolean hasRef() {
        checkOwner();
        return refed;
    }

    private Handle setRefed(boolean now) {
        checkOwner();
        if (active && refed != now) {
            HandleGroup counts = group;
            counts.refed += now ? 1 : -1;
        }
        refed = now;
        return this;
    }
}

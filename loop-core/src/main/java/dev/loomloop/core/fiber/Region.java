package dev.loomloop.core.fiber;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.spi.AbortRegion;
import org.jspecify.annotations.Nullable;

/** A stretch of a body that can be aborted. An abort spreads inward as far as the first shield. Owned by the loop. */
final class Region implements AbortRegion {
    private final BodyFiber<?> body;
    private final @Nullable Region outer;
    private final boolean shield;
    final boolean withinShield;

    private @Nullable Region inner;
    private @Nullable AbortController controller;

    /** Its own, or that of a region further out. */
    @Nullable
    Throwable reason;

    private boolean reasonIsOwn;
    private boolean closed;

    Region(BodyFiber<?> body, @Nullable Region outer, boolean shield) {
        this.body = body;
        this.outer = outer;
        this.shield = shield;
        this.withinShield = shield || (outer != null && outer.withinShield);
        if (outer != null) {
            outer.inner = this;
            reason = shield ? null : outer.reason;
        }
    }

    Region outermost() {
        Region region = this;
        while (region.outer != null) {
            region = region.outer;
        }
        return region;
    }

    AbortSignal signal() {
        if (controller == null) {
            controller = new AbortController();
            abortSignal();
        }
        return controller.signal();
    }

    @Override
    public void abort(Throwable cause) {
        if (reason != null || closed) {
            return;
        }
        reasonIsOwn = true;
        body.fibers().noteDelivered(cause);
        Region beyond = this;
        do {
            beyond.reason = cause;
            beyond = beyond.inner;
        } while (beyond != null && !beyond.shield && beyond.reason == null);
        // The wait ends first, so that it throws the abort and not what a listener rejects its promise with.
        body.onRegionAborted();
        for (Region region = this; region != null && region != beyond; region = region.inner) {
            region.abortSignal();
        }
    }

    private void abortSignal() {
        if (controller != null && reason != null) {

            controller.abort(reason);
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean causedAbort(AbortException thrown) {
        return reasonIsOwn && thrown.reason() == reason;
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        if (body.region != this || outer == null) {
            throw new IllegalStateException("Abort regions must be closed in reverse order, by their own body");
        }
        closed = true;
        outer.inner = null;
        body.region = outer;
        body.onRegionClosed(this);
    }
}

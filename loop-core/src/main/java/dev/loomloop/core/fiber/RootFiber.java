package dev.loomloop.core.fiber;

import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import org.jspecify.annotations.Nullable;

/** The fiber that runs the phases and all plain callbacks. */
final class RootFiber extends LoopFiber {
    private final Handoff handoff;
    private final Runnable life;

    RootFiber(Engine engine, Handoff handoff, Runnable life) {
        super(engine, null);
        this.handoff = handoff;
        this.life = life;
    }

    @Override
    public void run() {
        try {
            life.run();
        } catch (Throwable error) {
            handoff.onBreakdown.accept(error);
        } finally {
            handoff.finish(this, null);
        }
    }

    @Override
    protected @Nullable AsyncBody asBody() {
        return null;
    }
}

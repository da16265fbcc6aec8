package dev.loomloop.core.handle;

import dev.loomloop.api.Action;
import dev.loomloop.api.Handle;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.core.util.ChunkQueue;
import org.jspecify.annotations.Nullable;

/** The callbacks of the next check phase. Owned by the loop. */
public final class Immediates extends HandleGroup {
    private static final class Immediate extends LoopHandle<Immediates> {
        private @Nullable Action action;

        Immediate(Immediates group, Action action) {
            super(group);
            this.action = action;
        }

        /** Null if cancelled. */
        @Nullable
        Action take() {
            Action taken = action;
            action = null;
            setActive(false);
            return taken;
        }

        @Override
        public void cancel() {
            checkOwner();
            take();
        }
    }

    private final ChunkQueue<Immediate> queue = new ChunkQueue<>();

    public Immediates(Engine engine) {
        super(engine);
    }

    public Handle add(Action action) {
        Immediate immediate = new Immediate(this, engine.bind(action));
        queue.add(immediate);
        immediate.setActive(true);
        return immediate;
    }

    /** Those added meanwhile wait a turn. */
    public void run(CallbackRunner runner) {
        for (int left = queue.size(); left > 0 && !runner.halted(); left--) {
            Action action = queue.remove().take();
            if (action != null) {
                runner.invoke(action);
                runner.drain();
            }
        }
    }
}

package dev.loomloop.core.handle;

import dev.loomloop.api.Action;
import dev.loomloop.api.Handle;
import dev.loomloop.api.Phase;
import dev.loomloop.api.spi.Engine;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import org.jspecify.annotations.Nullable;

/** The idle, prepare, check, close or exit handles. Owned by the loop. */
public final class Watchers extends HandleGroup {
    private final class Watcher extends LoopHandle<Watchers> {
        /** Null once cancelled, so that a handle which is kept does not keep its context. */
        @Nullable
        Action action;

        Watcher(Action action) {
            super(Watchers.this);
            this.action = action;
        }

        @Override
        public void cancel() {
            checkOwner();
            setActive(false);
            action = null;
            watchers.remove(this);
        }
    }

    private final LinkedHashSet<Watcher> watchers = new LinkedHashSet<>();
    private final Phase phase;

    public Watchers(Engine engine, Phase phase) {
        super(engine);
        this.phase = phase;
    }

    public Handle add(Action action) {
        Watcher watcher = new Watcher(engine.bind(action));
        watchers.add(watcher);
        watcher.setActive(true);
        return watcher;
    }

    /** Runs a snapshot: libuv's handles newest first, and Node's exit listeners oldest first, with no drain between. */
    public void run(CallbackRunner runner) {
        boolean exitHooks = phase == Phase.BEFORE_EXIT || phase == Phase.EXIT;
        boolean once = phase == Phase.CLOSE;
        for (Watcher watcher : new ArrayList<>(exitHooks ? watchers : watchers.reversed())) {
            Action action = watcher.action;
            if (action == null || (!exitHooks && !once && runner.halted())) {
                continue;
            }
            if (once) {
                watcher.cancel();
            }
            runner.invoke(action);
            if (!exitHooks) {
                runner.drain();
            }
        }
    }
}

package dev.loomloop.core.engine;

import dev.loomloop.api.Action;
import dev.loomloop.api.spi.Context;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Fiber;
import dev.loomloop.core.fiber.Handoff;
import dev.loomloop.core.inspect.Inspector;
import dev.loomloop.core.log.Mdc;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Ties code that runs later to the context and MDC of the code that registered it. With neither, it adds nothing. */
final class Contexts {
    /** For the loop's queues only: it reports what the callback throws, so that the hook sees the same context. */
    private final class Bound implements Action {
        private final Action callback;
        private final @Nullable Context context;
        private final @Nullable Map<String, String> mdc;

        Bound(Action callback, @Nullable Context context, @Nullable Map<String, String> mdc) {
            this.callback = callback;
            this.context = context;
            this.mdc = mdc;
        }

        @Override
        public void run() {
            Fiber fiber = handoff.running();
            fiber.setContext(context);
            try {
                if (mdc != null) {
                    Mdc.set(mdc);
                }
                callback.run();
            } catch (Throwable error) {
                engine.uncaught(error);
            } finally {
                fiber.setContext(null);
            }
        }
    }

    private final Engine engine;
    private final Handoff handoff;
    private final @Nullable Inspector inspector;
    private final boolean mdcInCallbacks;

    Contexts(LoopEngine engine, Handoff handoff, boolean mdcInCallbacks) {
        this.inspector = engine.inspector;
        this.engine = engine;
        this.handoff = handoff;
        this.mdcInCallbacks = mdcInCallbacks;
    }

    /** On the loop. */
    Action bind(Action callback) {
        return bind(callback, handoff.running().context());
    }

    Action bindFromAnyThread(Action callback) {
        return bind(callback, Context.current());
    }

    private Action bind(Action bare, @Nullable Context context) {
        Action callback = inspector == null ? bare : inspector.from(inspector.origin(engine.isCurrent()), bare);
        Map<String, String> mdc = mdcInCallbacks ? Mdc.copy() : null;
        return context == null && mdc == null ? callback : new Bound(callback, context, mdc);
    }

    /** From any thread, for any thread, which gets its own MDC back afterwards. */
    static <T extends @Nullable Object> Callable<T> carry(Callable<T> work) {
        Context context = Context.current();
        Map<String, String> mdc = Mdc.copy();
        if (context == null && mdc == null) {
            return work;
        }
        return () -> {
            Map<String, String> outer = Mdc.copy();
            Mdc.set(mdc);
            try {
                return Context.<T, Exception>call(context, work::call);
            } finally {
                Mdc.set(outer);
            }
        };
    }
}

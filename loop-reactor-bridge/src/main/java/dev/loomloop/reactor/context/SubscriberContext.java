package dev.loomloop.reactor.context;

import dev.loomloop.api.AsyncLocal;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import reactor.util.context.Context;

/** Takes a subscriber's Context into a body, and from there to what the body subscribes to. */
public final class SubscriberContext {
    private static final AsyncLocal<Context> CURRENT = new AsyncLocal<>();

    private SubscriberContext() {}

    public static Context current() {
        Context context = CURRENT.get();
        return context == null ? Context.empty() : context;
    }

    /** Includes the caller's registered ThreadLocals, so that a span opened in a body is the parent of its calls. */
    public static Context forUpstream() {
        return ThreadLocals.captureInto(current());
    }

    /** Runs a body's code for the given subscriber, whose Context replaces any that came with the subscribing thread. */
    public static <T extends @Nullable Object> T call(Context context, Callable<T> code) throws Exception {
        try (var _ = ThreadLocals.restoreFrom(context)) {
            if (context.isEmpty() && CURRENT.get() == null) {
                return code.call();
            }
            return CURRENT.<T, Exception>run(context, code::call);
        }
    }
}

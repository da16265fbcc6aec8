package dev.loomloop.reactor.publish;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Callback;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.reactor.context.SubscriberContext;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import reactor.util.context.Context;

/** The body that one subscription runs. Made on the subscribing thread, whose locals it captures, and owned by the loop. */
final class OwnedBody<R extends @Nullable Object> {
    private final Engine engine;
    private final Callable<R> code;
    private @Nullable AsyncBody body;
    private @Nullable AbortException abortReason;

    OwnedBody(Engine engine, Context context, Callable<R> code) {
        this.engine = engine;
        this.code = engine.carry(() -> SubscriberContext.call(context, code));
    }

    /** The outcome is not reported if this throws. */
    void start(Callback<R> outcome) {
        body = engine.newBody(code, outcome);
        body.start();
    }

    /** Returns the reason, which is the same each time. */
    AbortException abort() {
        if (abortReason == null) {
            abortReason = new AbortException("The subscription was cancelled");
            if (body != null) {
                body.abort(abortReason);
            }
        }
        return abortReason;
    }
}

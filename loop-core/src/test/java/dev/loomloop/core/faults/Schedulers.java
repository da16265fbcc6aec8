package dev.loomloop.core.faults;

import dev.loomloop.api.Action;
import dev.loomloop.api.Async;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Loop;
import java.util.List;

/** Each way to have the current loop run a plain callback. */
final class Schedulers {
    static final List<Handler<Action>> ALL = List.of(
            Async::nextTick,
            Async::queueMicrotask,
            Async::setImmediate,
            action -> Async.setTimeout(action, 1),
            action -> Loop.current().execute(() -> {
                try {
                    action.run();
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
            }));

    private Schedulers() {}
}

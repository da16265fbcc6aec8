package dev.loomloop.reactor.flow;

import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Engine;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.function.Consumer;

/**
 * Acts on a subscription when its loop ends, without keeping it reachable. Nobody closes this for one that never ends and
 * has been abandoned, as a promised Mono that lost a race is, and a server would collect those for ever. Safe from any
 * thread.
 */
public final class WeakEndListener<T> extends WeakReference<T> implements Registration {
    private static final ReferenceQueue<Object> COLLECTED = new ReferenceQueue<>();

    private final Registration listener;

    /** The caller keeps the target reachable until this returns, and the action must not capture it. */
    public WeakEndListener(Engine engine, T target, Consumer<T> action) {
        super(target, COLLECTED);
        listener = engine.onEnd(_ -> {
            T alive = get();
            if (alive != null) {
                action.accept(alive);
            }
        });
        for (Reference<?> stale = COLLECTED.poll(); stale != null; stale = COLLECTED.poll()) {
            ((WeakEndListener<?>) stale).close();
        }
    }

    @Override
    public void close() {
        listener.close();
    }
}

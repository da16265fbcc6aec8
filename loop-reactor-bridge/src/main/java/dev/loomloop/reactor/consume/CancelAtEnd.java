package dev.loomloop.reactor.consume;

import dev.loomloop.api.Registration;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;

/**
 * Cancels a subscription when its loop ends, without keeping it reachable. Nobody closes this for a promised Mono that
 * never ends and has lost a race, and a server would collect those for ever.
 */
final class CancelAtEnd extends WeakReference<Receiver<?>> implements Registration {
    private static final ReferenceQueue<Receiver<?>> COLLECTED = new ReferenceQueue<>();

    private final Registration listener;

    /** The caller keeps the receiver reachable until this returns. */
    CancelAtEnd(Receiver<?> receiver) {
        super(receiver, COLLECTED);
        listener = receiver.engine.onEnd(_ -> cancel());
        for (Reference<?> stale = COLLECTED.poll(); stale != null; stale = COLLECTED.poll()) {
            ((CancelAtEnd) stale).close();
        }
    }

    private void cancel() {
        Receiver<?> receiver = get();
        if (receiver != null) {
            receiver.cancel();
        }
    }

    @Override
    public void close() {
        listener.close();
    }
}

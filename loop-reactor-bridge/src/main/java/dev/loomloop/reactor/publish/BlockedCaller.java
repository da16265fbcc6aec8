package dev.loomloop.reactor.publish;

import dev.loomloop.api.spi.SpinPolicy;
import java.util.concurrent.CountDownLatch;
import org.reactivestreams.Subscriber;

/** Spares a thread in {@code block()} its sleep when the loop answers at once. Waking it costs several short bodies. */
final class BlockedCaller {
    /** Enough for a short body. Every call with a slow one wastes this much. */
    private static final long SPIN_NANOS = 10_000;

    private BlockedCaller() {}

    /** After subscribing. Reactor's blocking subscribers are latches, on which their thread is about to park. */
    static void spinFor(Subscriber<?> subscriber) {
        // A virtual thread parks cheaply, and its carrier may be the one that the loop needs.
        if (subscriber instanceof CountDownLatch answer
                && !Thread.currentThread().isVirtual()) {
            SpinPolicy.beforeSleep(() -> answer.getCount() == 0, SPIN_NANOS);
        }
    }
}

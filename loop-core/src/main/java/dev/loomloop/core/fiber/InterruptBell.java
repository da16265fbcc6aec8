package dev.loomloop.core.fiber;

import java.nio.channels.spi.AbstractInterruptibleChannel;

/**
 * Tells of an interrupt to a waiting body, which the JDK would wake late if it has parked, and never if it has yielded.
 * An interruptible channel is the only
 * public hook into {@code Thread.interrupt}: the interrupting thread closes it, so each bell rings once.
 */
final class InterruptBell extends AbstractInterruptibleChannel {
    private final BodyFiber<?> body;

    InterruptBell(BodyFiber<?> body) {
        this.body = body;
    }

    /** On the body's thread. It holds until the body does channel I/O of its own, which takes the same hook. */
    void arm() {
        begin();
    }

    @Override
    protected void implCloseChannel() {
        body.onInterrupt();
    }
}

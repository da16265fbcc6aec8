package dev.loomloop.workers.port;

import dev.loomloop.api.stream.AsyncStream;
import org.jspecify.annotations.Nullable;

/** A receiver's messages as a stream. Closing it leaves the port open and the unread messages there. Owned by the loop. */
@SuppressWarnings("ReferenceEquality") // The markers are known by identity.
public final class MessageStream extends AsyncStream<@Nullable Object> {
    private final Receiver receiver;
    private Receiver.@Nullable Reader waiting;

    public MessageStream(Receiver receiver) {
        this.receiver = receiver;
        receiver.streamOpened();
    }

    @Override
    protected boolean pull() {
        waiting = receiver.read("Reading messages");
        try {
            Object message = waiting.take();
            return message != Mailbox.END && item(message);
        } finally {
            waiting = null;
        }
    }

    @Override
    protected void release() {
        receiver.streamClosed();
        if (waiting != null) {
            waiting.end();
        }
    }
}

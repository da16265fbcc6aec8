package dev.loomloop.workers.port;

import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.stream.AsyncStream;
import org.jspecify.annotations.Nullable;

/** A receiver's messages as a stream. Closing it leaves the port open and the unread messages there. Owned by the loop. */
@SuppressWarnings("ReferenceEquality") // The markers are known by identity.
public final class MessageStream extends AsyncStream<@Nullable Object> {
    private static final String OPERATION = "Reading messages";

    private final Receiver receiver;
    private @Nullable AsyncBody waiting;

    public MessageStream(Receiver receiver) {
        this.receiver = receiver;
        receiver.streamOpened();
    }

    @Override
    protected boolean pull() {
        waiting = AsyncBody.current(OPERATION);
        try {
            Object message = receiver.await(OPERATION);
            return message != Mailbox.END && item(message);
        } finally {
            waiting = null;
        }
    }

    @Override
    protected void release() {
        receiver.streamClosed(waiting);
    }
}

package dev.loomloop.workers;

import dev.loomloop.workers.port.Endpoint;
import dev.loomloop.workers.port.Mailbox;

/** Two ports, each of which receives what the other sends. It can be made, and is safe, on any thread. */
public final class MessageChannel {
    private final MessagePort port1;
    private final MessagePort port2;

    /** A channel in which each port holds up to 4,194,304 unread messages. */
    public MessageChannel() {
        this(Mailbox.DEFAULT_CAPACITY);
    }

    /**
     * A bounded channel. While a port holds that many unread messages, the other's {@code send} waits and its
     * {@code postMessage} throws.
     */
    public MessageChannel(int capacity) {
        Endpoint end = new Endpoint(Mailbox.checkCapacity(capacity));
        end.settleHere();
        end.peer().settleHere();
        port1 = new MessagePort(end, MessagePort.Role.CHANNEL);
        port2 = new MessagePort(end.peer(), MessagePort.Role.CHANNEL);
    }

    /** One end. */
    public MessagePort port1() {
        return port1;
    }

    /** The other end. */
    public MessagePort port2() {
        return port2;
    }
}

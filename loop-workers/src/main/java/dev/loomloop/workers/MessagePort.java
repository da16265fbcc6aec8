package dev.loomloop.workers;

import dev.loomloop.api.Action;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.workers.clone.Cloner;
import dev.loomloop.workers.clone.Shipment;
import dev.loomloop.workers.port.Endpoint;
import dev.loomloop.workers.port.Mailbox;
import dev.loomloop.workers.port.MessageStream;
import dev.loomloop.workers.port.PortMove;
import dev.loomloop.workers.port.Receiver;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One end of a channel, for messages of any type. {@link TypedPort} says which thread may do what. */
@SuppressWarnings("ReferenceEquality") // The markers are known by identity.
public final class MessagePort implements TypedPort<@Nullable Object, @Nullable Object> {
    enum Role {
        CHANNEL,
        INSIDE_WORKER,
        TO_WORKER
    }

    private enum State {
        HERE,
        MOVING,
        MOVED
    }

    private final Endpoint endpoint;
    private final Mailbox outbox;
    private final Role role;

    // Written under the monitor, which is also what makes one thread at a time the consumer while there is no receiver.
    private volatile State state = State.HERE;
    private volatile @Nullable Receiver receiver;

    MessagePort(Endpoint endpoint, Role role) {
        this.endpoint = endpoint;
        this.outbox = endpoint.outbox;
        this.role = role;
    }

    @Override
    public void postMessage(@Nullable Object message) {
        checkNotMoved();
        if (outbox.offer(Cloner.copy(message)) == Mailbox.Outcome.FULL) {
            throw outbox.overflow();
        }
    }

    @Override
    public void postMessage(@Nullable Object message, Transferable... transfer) {
        if (ship(message, transfer) == Mailbox.Outcome.FULL) {
            throw outbox.overflow();
        }
    }

    @Override
    public void send(@Nullable Object message, Transferable... transfer) {
        outbox.senders().whenRoom(AsyncBody.current("send"), () -> {
            Mailbox.Outcome outcome = outbox.isEnded() ? Mailbox.Outcome.CLOSED : ship(message, transfer);
            if (outcome == Mailbox.Outcome.CLOSED) {
                throw new ClosedPortException("The port is closed, so the message was not sent");
            }
            return outcome == Mailbox.Outcome.ACCEPTED;
        });
    }

    private Mailbox.Outcome ship(@Nullable Object message, Transferable[] transfer) {
        checkNotMoved();
        for (int i = 0; i < transfer.length; i++) {
            if (transfer[i] instanceof MessagePort port && (port == this || port.endpoint == endpoint.peer())) {
                throw Shipment.refusal(i, "a port cannot be sent through its own channel.");
            }
        }
        Shipment shipment = Shipment.pack(message, Arrays.asList(transfer));
        shipment.ports().forEach(port -> port.travelThrough(endpoint));
        Mailbox.Outcome outcome = outbox.offer(shipment.message(), shipment.ports());
        if (outcome == Mailbox.Outcome.FULL) {
            shipment.rollBack();
        } else {
            shipment.commit();
        }
        return outcome;
    }

    @Override
    public Registration onMessage(Handler<? super @Nullable Object> listener) {
        return receiver().onMessage(listener);
    }

    @Override
    public Registration onClose(Action listener) {
        return receiver().onClose(listener);
    }

    @Override
    public @Nullable Object receive() {
        Object message = receiver().await("receive");
        if (message == Mailbox.END) {
            throw new ClosedPortException("The port is closed, and no more messages will come");
        }
        return message;
    }

    /** {@inheritDoc} While no loop owns the port, any thread may call it. */
    @Override
    public synchronized Optional<Received<@Nullable Object>> receiveMessage() {
        checkHere();
        Object message =
                receiver == null ? endpoint.inbox.pollExactly() : receiver().poll();
        return message == Mailbox.EMPTY || message == Mailbox.END
                ? Optional.empty()
                : Optional.of(new Received<@Nullable Object>(message));
    }

    @Override
    public AsyncStream<@Nullable Object> messages() {
        return new MessageStream(receiver());
    }

    @Override
    public MessagePort ref() {
        receiver().setRef(true);
        return this;
    }

    @Override
    public MessagePort unref() {
        receiver().setRef(false);
        return this;
    }

    @Override
    public boolean hasRef() {
        return receiver != null && receiver().hasRef();
    }

    @Override
    public void close() {
        Receiver owner = receiver;
        if (state == State.MOVED) {
            return;
        }
        if (owner != null && owner.engine().isCurrent() && owner.discardAfterBatch()) {
            outbox.end();
            endpoint.inbox.end();
        } else {
            endpoint.close();
        }
    }

    /** Sends no more, and goes on receiving. */
    void endOutput() {
        outbox.end();
    }

    /** {@inheritDoc} The unread messages go with the port, and this object is of no more use. */
    @Override
    public synchronized Move beginTransfer() {
        checkHere();
        if (role != Role.CHANNEL) {
            throw new IllegalStateException("The port between a worker and its parent cannot be transferred.");
        }
        if (endpoint.inbox.isDiscarded()) {
            throw new IllegalStateException("This port is closed.");
        }
        Receiver owner = receiver == null ? null : receiver();
        state = State.MOVING;
        return new PortMove(endpoint, new MessagePort(endpoint, Role.CHANNEL)) {
            @Override
            public void commit() {
                state = State.MOVED;
                if (owner != null) {
                    owner.finish();
                }
            }

            @Override
            public void rollBack() {
                super.rollBack();
                state = State.HERE;
            }
        };
    }

    Receiver receiver() {
        Receiver owner = receiver;
        if (owner == null) {
            owner = bind();
        }
        owner.engine().checkCurrent("Receiving on this port");
        checkNotMoved();
        return owner;
    }

    private synchronized Receiver bind() {
        checkHere();
        Receiver owner = receiver;
        if (owner == null) {
            owner = new Receiver(Engine.current(), this, endpoint.inbox, "MessagePort", role != Role.TO_WORKER);
            if (role == Role.CHANNEL) {
                endpoint.settleHere();
            }
            receiver = owner;
        }
        return owner;
    }

    private void checkNotMoved() {
        if (state == State.MOVED) {
            throw moved();
        }
    }

    private void checkHere() {
        if (state != State.HERE) {
            throw moved();
        }
    }

    private static IllegalStateException moved() {
        return new IllegalStateException("This port has been transferred. Use the one that arrived in the message.");
    }
}

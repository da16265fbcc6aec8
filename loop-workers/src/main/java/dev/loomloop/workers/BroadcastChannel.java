package dev.loomloop.workers;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Handler;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.workers.clone.Cloner;
import dev.loomloop.workers.port.BroadcastGroup;
import dev.loomloop.workers.port.Mailbox;
import dev.loomloop.workers.port.MessageStream;
import dev.loomloop.workers.port.Receiver;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A member of a named group that spans all loops of the JVM. Any thread may post and close; the rest belongs to the loop
 * that made it, and it is closed when that loop ends.
 */
public final class BroadcastChannel implements AutoCloseable {
    private final String name;
    private final Mailbox inbox = new Mailbox(Mailbox.DEFAULT_CAPACITY);
    private final Receiver receiver;
    private final BroadcastGroup.Membership membership;
    private final Registration endListener;

    /** Joins the group, on the current loop. It gets what is posted from now on. */
    public BroadcastChannel(String name) {
        this.name = requireNonNull(name, "name");
        Engine engine = Engine.current();
        receiver = new Receiver(engine, this, inbox, "BroadcastChannel", true);
        membership = BroadcastGroup.join(name, inbox);
        endListener = engine.onEnd(_ -> leave());
    }

    /** The group's name. */
    public String name() {
        return name;
    }

    /**
     * Gives each of the other members a clone of its own.
     *
     * @throws DataCloneException if it cannot be cloned, and then nobody gets it
     * @throws ClosedPortException if this member is closed
     * @throws IllegalStateException if a member already has 4,194,304 unread messages; the others still get it
     */
    public void postMessage(@Nullable Object message) {
        if (inbox.isEnded()) {
            throw new ClosedPortException("The BroadcastChannel \"" + name + "\" is closed");
        }
        List<Mailbox> members = membership.members();
        @Nullable Object[] copies = new @Nullable Object[members.size()];
        for (int i = 0; i < copies.length; i++) {
            // A member that is alone still hears of a message that could not be cloned.
            copies[i] = members.get(i) != inbox || copies.length == 1 ? Cloner.copy(message) : null;
        }
        int full = 0;
        for (int i = 0; i < copies.length; i++) {
            Mailbox member = members.get(i);
            if (member != inbox && member.offer(copies[i]) == Mailbox.Outcome.FULL) {
                full++;
            }
        }
        if (full > 0) {
            throw new IllegalStateException(full + " of the members of the BroadcastChannel \"" + name
                    + "\" missed this message, being at the limit of " + Mailbox.DEFAULT_CAPACITY
                    + " unread ones. Any others got it. Close a member that does not read, or post more slowly.");
        }
    }

    /** See {@link Messenger#onMessage}. */
    public Registration onMessage(Handler<? super @Nullable Object> listener) {
        return receiver().onMessage(listener);
    }

    /** See {@link Messenger#messages}. The stream ends when this member is closed. */
    public AsyncStream<@Nullable Object> messages() {
        return new MessageStream(receiver());
    }

    /** Makes it keep its loop alive while it is open, as its first listener does. */
    public BroadcastChannel ref() {
        receiver().setRef(true);
        return this;
    }

    /** Lets its loop end while it has listeners. */
    public BroadcastChannel unref() {
        receiver().setRef(false);
        return this;
    }

    /** Leaves the group, and drops what it has not read. Harmless when repeated. */
    @Override
    public void close() {
        endListener.close();
        leave();
    }

    private void leave() {
        membership.leave();
        inbox.discard();
    }

    private Receiver receiver() {
        receiver.engine().checkCurrent("This BroadcastChannel");
        return receiver;
    }
}

package dev.loomloop.workers.port;

import dev.loomloop.api.spi.Engine;
import org.jspecify.annotations.Nullable;

/**
 * One end of a channel, which stays the same when its port is transferred. It is closed when the loop that is its home
 * ends, so that the other end does not wait for ever. Safe from any thread.
 */
@SuppressWarnings("ReferenceEquality")
public final class Endpoint {
    public final Mailbox inbox;
    public final Mailbox outbox;

    /** It also keeps either end among the {@link Residents} while the other is in use. */
    private final Endpoint peer;

    /** Null in transit, and off any loop. */
    private volatile @Nullable Engine home;

    /** The end that it was sent through, until it arrives. That channel must stay reachable, since its close closes this. */
    @SuppressWarnings("UnusedVariable")
    private volatile @Nullable Endpoint carrier;

    /** Makes both ends. Each holds up to that many unread messages. */
    public Endpoint(int capacity) {
        inbox = new Mailbox(capacity);
        outbox = new Mailbox(capacity);
        peer = new Endpoint(this);
    }

    private Endpoint(Endpoint peer) {
        this.peer = peer;
        inbox = peer.outbox;
        outbox = peer.inbox;
    }

    public Endpoint peer() {
        return peer;
    }

    /** Drops what it has not read. The other end still gets what was sent. */
    public void close() {
        outbox.end();
        inbox.discard();
    }

    @Nullable
    Engine home() {
        return home;
    }

    /** Makes the caller's loop, if any, its home. */
    public void settleHere() {
        settle(Engine.currentOrNull());
    }

    /** Call it before the message is offered. */
    public void travelThrough(Endpoint sender) {
        carrier = sender;
    }

    public void settle(@Nullable Engine engine) {
        carrier = null;
        if (home != engine) {
            home = engine;
            if (engine != null) {
                Residents.add(engine, this);
            }
        }
    }

    /** For a loop that has ended, and that it may have left long ago. */
    void evictFrom(Engine ended) {
        if (home == ended) {
            close();
            home = null;
        }
    }
}

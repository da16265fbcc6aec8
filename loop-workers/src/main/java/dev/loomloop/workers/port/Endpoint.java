package dev.loomloop.workers.port;

import dev.loomloop.api.spi.Engine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One end of a channel, which stays the same when its port is transferred. It is closed when the loop that is its home
 * ends, so that the other end does not wait for ever. Safe from any thread.
 */
@SuppressWarnings("ReferenceEquality")
public final class Endpoint {
    /** Weak, so that a loop which lives long keeps no channel that has been dropped. Each set is its own lock. */
    private static final Map<Engine, Set<Endpoint>> RESIDENTS = new ConcurrentHashMap<>();

    public final Mailbox inbox;
    public final Mailbox outbox;

    /** It also keeps either end among the residents while the other is in use. */
    private final Endpoint peer;

    /** Null in transit, and off any loop. */
    private volatile @Nullable Engine home;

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

    public void settle(@Nullable Engine engine) {
        if (home == engine) {
            return;
        }
        home = engine;
        if (engine == null) {
            return;
        }
        Set<Endpoint> fresh = Collections.newSetFromMap(new WeakHashMap<>());
        Set<Endpoint> known = RESIDENTS.putIfAbsent(engine, fresh);
        Set<Endpoint> residents = known == null ? fresh : known;
        synchronized (residents) {
            residents.add(this);
        }
        if (known == null) {
            engine.onEnd(_ -> evict(engine));
        }
    }

    private static void evict(Engine ended) {
        Set<Endpoint> residents = RESIDENTS.remove(ended);
        List<Endpoint> all = new ArrayList<>();
        if (residents != null) {
            synchronized (residents) {
                all.addAll(residents);
            }
        }
        for (Endpoint endpoint : all) {
            if (endpoint.home == ended) {
                endpoint.close();
                endpoint.home = null;
            }
        }
    }
}

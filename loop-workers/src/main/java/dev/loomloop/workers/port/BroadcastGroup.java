package dev.loomloop.workers.port;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.Chain;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The mailboxes that share a name. Safe from any thread: all changes, to any group, hold one lock. */
public final class BroadcastGroup {
    /** Has no empty group. It is also the lock. */
    private static final Map<String, BroadcastGroup> BY_NAME = new HashMap<>();

    private final String name;
    private final Chain<Mailbox> members = new Chain<>();

    /** Dropped at each change and never altered, so that posting takes no lock. */
    private volatile @Nullable List<Mailbox> snapshot;

    private BroadcastGroup(String name) {
        this.name = name;
    }

    public static Membership join(String name, Mailbox member) {
        synchronized (BY_NAME) {
            BroadcastGroup group = BY_NAME.computeIfAbsent(name, BroadcastGroup::new);
            group.snapshot = null;
            return group.new Membership(group.members.add(member));
        }
    }

    /** One mailbox's place in the group. */
    public final class Membership {
        private final Chain.Link<Mailbox> link;

        private Membership(Chain.Link<Mailbox> link) {
            this.link = link;
        }

        /** All of the group, oldest first. */
        public List<Mailbox> members() {
            List<Mailbox> known = snapshot;
            if (known != null) {
                return known;
            }
            synchronized (BY_NAME) {
                snapshot = members.snapshot();
                return requireNonNull(snapshot);
            }
        }

        /** Harmless when repeated. */
        public void leave() {
            synchronized (BY_NAME) {
                link.remove();
                snapshot = null;
                if (members.isEmpty()) {
                    BY_NAME.remove(name, BroadcastGroup.this);
                }
            }
        }
    }
}

package dev.loomloop.fs.job;

import java.util.LinkedHashSet;
import java.util.SequencedSet;

/**
 * Jobs that run one at a time, in the order they joined. Safe from any thread. Each job hands over to the next on the
 * pool, so a lane drains even if its loop is busy or has ended.
 */
public final class Lane {
    /** The head has the turn. Guarded by this object's monitor. */
    private final SequencedSet<Member> members = new LinkedHashSet<>(2);

    /** Something that waits for its turn. */
    public interface Member {
        /** Called once, on any thread. It must not block. */
        void takeTurn();
    }

    public void join(Member member) {
        boolean first;
        synchronized (this) {
            first = members.isEmpty();
            members.add(member);
        }
        if (first) {
            member.takeTurn();
        }
    }

    /** Takes a member out, if it is still in. One that was waiting gets its turn at once, beside the head. */
    public void leave(Member member) {
        Member next;
        synchronized (this) {
            if (!members.isEmpty() && member.equals(members.getFirst())) {
                members.removeFirst();
                next = members.isEmpty() ? null : members.getFirst();
            } else {
                next = members.remove(member) ? member : null;
            }
        }
        if (next != null) {
            next.takeTurn();
        }
    }
}

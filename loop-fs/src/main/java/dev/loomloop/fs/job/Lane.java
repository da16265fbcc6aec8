package dev.loomloop.fs.job;

import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Jobs that run one at a time, in the order they joined. Safe from any thread. Each job hands over to the next on the
 * pool, so a lane drains even if its loop is busy or has ended.
 */
public final class Lane {
    /** The head has the turn. Guarded by this object's monitor. */
    private final Queue<Member> members = new ArrayDeque<>(2);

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
            if (member.equals(members.peek())) {
                members.remove();
                next = members.peek();
            } else {
                next = members.remove(member) ? member : null;
            }
        }
        if (next != null) {
            next.takeTurn();
        }
    }

    public synchronized boolean isEmpty() {
        return members.isEmpty();
    }
}

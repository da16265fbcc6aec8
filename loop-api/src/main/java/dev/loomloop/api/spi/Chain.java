package dev.loomloop.api.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Members in order of arrival, any of which can leave in constant time. Unlike a linked hash set it needs no identity
 * hash, whose first use on an object is a call into the JVM. Owned by one thread or loop.
 */
public final class Chain<T> {
    /** A member's place. */
    public static final class Link<T> {
        private final T member;
        private @Nullable Chain<T> chain;
        private @Nullable Link<T> previous;
        private @Nullable Link<T> next;

        private Link(Chain<T> chain, T member) {
            this.chain = chain;
            this.member = member;
        }

        /** Leaves the chain. Does nothing the second time. */
        public void remove() {
            if (chain == null) {
                return;
            }
            chain.join(previous, next);
            chain.size--;
            chain = null;
            previous = null;
            next = null;
        }
    }

    private @Nullable Link<T> first;
    private @Nullable Link<T> last;
    private int size;

    /** An empty chain. */
    public Chain() {}

    /** Adds a member at the end. */
    public Link<T> add(T member) {
        return insert(last, member, null);
    }

    /** Adds a member before the others, as if it were the oldest. */
    public Link<T> addFirst(T member) {
        return insert(null, member, first);
    }

    private Link<T> insert(@Nullable Link<T> previous, T member, @Nullable Link<T> next) {
        Link<T> link = new Link<>(this, member);
        join(previous, link);
        join(link, next);
        size++;
        return link;
    }

    /** Makes them neighbours. Null stands for that end of the chain. */
    private void join(@Nullable Link<T> previous, @Nullable Link<T> next) {
        if (previous == null) {
            first = next;
        } else {
            previous.next = next;
        }
        if (next == null) {
            last = previous;
        } else {
            next.previous = previous;
        }
    }

    /** The oldest member, or null. */
    public @Nullable T first() {
        return first == null ? null : first.member;
    }

    /** The newest member that passes the test, or null. */
    public @Nullable T findLast(Predicate<? super T> test) {
        for (Link<T> link = last; link != null; link = link.previous) {
            if (test.test(link.member)) {
                return link.member;
            }
        }
        return null;
    }

    /** How many members it has. */
    public int size() {
        return size;
    }

    /** Whether it has no members. */
    public boolean isEmpty() {
        return size == 0;
    }

    /** The members, oldest first, as a copy that stays valid while they come and go. */
    public List<T> snapshot() {
        List<T> members = new ArrayList<>(size);
        for (Link<T> link = first; link != null; link = link.next) {
            members.add(link.member);
        }
        return members;
    }
}

package dev.loomloop.core.util;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An unordered set whose members know their own place, for one owner at a time. */
@SuppressWarnings("ReferenceEquality")
public final class Bag<E extends Bag.Member> {
    /** Is in one bag at most. */
    public interface Member {
        int slot();

        void slot(int slot);
    }

    private static final int MIN_CAPACITY = 16;

    private @Nullable Member[] members = new Member[MIN_CAPACITY];
    private int size;

    public int size() {
        return size;
    }

    public void add(E member) {
        if (size == members.length) {
            members = Arrays.copyOf(members, size * 2);
        }
        member.slot(size);
        members[size++] = member;
    }

    public void remove(E member) {
        Member last = requireNonNull(members[--size]);
        if (last != member) {
            last.slot(member.slot());
            members[member.slot()] = last;
        }
        members[size] = null;
        if (members.length > MIN_CAPACITY && size < members.length / 8) {
            members = Arrays.copyOf(members, members.length / 2);
        }
    }

    /** A copy. Another thread may take one too, and then it can miss or repeat members that are changing. */
    @SuppressWarnings("unchecked")
    public List<E> snapshot() {
        List<E> copy = new ArrayList<>();
        for (Member member : members) {
            if (member != null) {
                copy.add((E) member);
            }
        }
        return copy;
    }
}

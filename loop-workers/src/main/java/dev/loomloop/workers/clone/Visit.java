package dev.loomloop.workers.clone;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** One object with parts, from when a walk meets it. Owned by the cloning thread. */
@SuppressWarnings("ReferenceEquality") // Cloning is about identity.
final class Visit {
    /** A path shows this many steps at each end. */
    private static final int STEPS_SHOWN = 20;

    final Object source;
    final Shape.Composite shape;

    /** Copies before {@link #next}, and originals from there on. */
    final @Nullable Object[] parts;

    /** Where it was first met, which is also the one below it on the stack. */
    final @Nullable Visit parent;

    final int indexInParent;

    /** Its number in {@link Copies}. */
    final int entry;

    int next;

    /** Whether any part's copy is another object than the original. */
    boolean changed;

    /** The parts that were containers which had not yet been filled. Null if there are none. */
    @Nullable
    BitSet unfilledParts;

    /** A container's from the start; anything else's once it is done. */
    @Nullable
    Object copy;

    boolean done;

    /** How many containers had been met when it last went on the stack. */
    int containersAtEntry;

    /** How many more times than once it is on the stack. */
    int reentries;

    Visit(
            Object source,
            Shape.Composite shape,
            @Nullable Object[] parts,
            @Nullable Visit parent,
            int entry,
            @Nullable Object copy,
            int containers) {
        this.source = source;
        this.shape = shape;
        this.parts = parts;
        this.parent = parent;
        this.indexInParent = parent == null ? 0 : parent.next;
        this.entry = entry;
        this.copy = copy;
        this.containersAtEntry = containers;
    }

    void accept(@Nullable Object partCopy) {
        if (partCopy != parts[next]) {
            parts[next] = partCopy;
            changed = true;
        }
        next++;
    }

    void noteNextPartUnfilled() {
        if (unfilledParts == null) {
            unfilledParts = new BitSet();
        }
        unfilledParts.set(next);
    }

    /** The path to a part of the holder, or to the whole message if there is no holder. */
    static String path(@Nullable Visit holder, int part) {
        int depth = 0;
        for (Visit visit = holder; visit != null; visit = visit.parent) {
            depth++;
        }
        Deque<String> steps = new ArrayDeque<>();
        int index = part;
        int level = 0;
        for (Visit visit = holder; visit != null; visit = visit.parent, level++) {
            if (level < STEPS_SHOWN || depth - level <= STEPS_SHOWN) {
                steps.push(visit.shape.step(visit.source, index));
            } else if (level == STEPS_SHOWN) {
                steps.push("(" + (depth - 2 * STEPS_SHOWN) + " more steps)");
            }
            index = visit.indexInParent;
        }
        return "message" + String.join("", steps);
    }
}

package dev.loomloop.core.util;

import org.jspecify.annotations.Nullable;

/**
 * A first-in, first-out queue for one owner at a time.
 *
 * <p>It moves on to a fresh chunk instead of wrapping round. A long-lived ring would sit in the old generation, where
 * each store of a new object costs a memory fence under G1; a fresh chunk is young, and its stores cost nothing extra.
 */
public final class ChunkQueue<E> {
    /** Elements in a chunk. The slot after them links to the next chunk. */
    private static final int CHUNK = 255;

    private @Nullable Object[] head = new Object[CHUNK + 1];
    private @Nullable Object[] tail = head;

    // Running counts, which may wrap round. Each operation writes just one.
    private int added;
    private int taken;

    // The counts at which the two chunks begin.
    private int headStart;
    private int tailStart;

    public int size() {
        return added - taken;
    }

    public boolean isEmpty() {
        return added == taken;
    }

    public void add(E element) {
        if (added - tailStart == CHUNK) {
            @Nullable Object[] next = new Object[CHUNK + 1];
            tail[CHUNK] = next;
            tail = next;
            tailStart = added;
        }
        tail[added++ - tailStart] = element;
    }

    /** The first element of a queue that is not empty. */
    @SuppressWarnings({"unchecked", "NullAway"})
    public E first() {
        if (taken - headStart == CHUNK) {
            @Nullable Object[] spent = head;
            head = (Object[]) spent[CHUNK];
            headStart = taken;
            // A dead chunk that has been promoted would otherwise keep all later ones alive.
            spent[CHUNK] = null;
        }
        return (E) head[taken - headStart];
    }

    /** Takes the first element of a queue that is not empty. */
    public E remove() {
        E element = first();
        head[taken++ - headStart] = null;
        return element;
    }

    /** Reverses the latest {@link #remove}. */
    public void undoRemove(E element) {
        head[--taken - headStart] = element;
    }

    /** Reverses the latest {@link #add}. */
    public void undoAdd() {
        tail[--added - tailStart] = null;
    }

    public void clear() {
        while (!isEmpty()) {
            remove();
        }
    }
}

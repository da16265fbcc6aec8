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
    private int headIndex;
    private int tailIndex;
    private int size;

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public void add(E element) {
        if (tailIndex == CHUNK) {
            @Nullable Object[] next = new Object[CHUNK + 1];
            tail[CHUNK] = next;
            tail = next;
            tailIndex = 0;
        }
        tail[tailIndex++] = element;
        size++;
    }

    /** The first element of a queue that is not empty. */
    @SuppressWarnings({"unchecked", "NullAway"})
    public E first() {
        if (headIndex == CHUNK) {
            @Nullable Object[] spent = head;
            head = (Object[]) spent[CHUNK];
            headIndex = 0;
            // A dead chunk that has been promoted would otherwise keep all later ones alive.
            spent[CHUNK] = null;
        }
        return (E) head[headIndex];
    }

    /** Takes the first element of a queue that is not empty. */
    public E remove() {
        E element = first();
        head[headIndex++] = null;
        size--;
        return element;
    }

    /** Reverses the latest {@link #remove}. */
    public void undoRemove(E element) {
        head[--headIndex] = element;
        size++;
    }

    /** Reverses the latest {@link #add}. */
    public void undoAdd() {
        tail[--tailIndex] = null;
        size--;
    }

    public void clear() {
        while (size > 0) {
            remove();
        }
    }
}

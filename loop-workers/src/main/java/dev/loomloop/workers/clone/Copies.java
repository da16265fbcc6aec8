package dev.loomloop.workers.clone;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What one clone has made of each original, by identity. Owned by the cloning thread.
 *
 * <p>It stands in for an {@code IdentityHashMap}, which is slow at both ends of the scale. A few originals are searched
 * in a row, since an object's first identity hash costs more than that. Many are appended to small chunks and indexed
 * by numbers alone, since references scattered over one huge array keep the collector's write barrier busy.
 */
@SuppressWarnings("ReferenceEquality") // Cloning is about identity.
final class Copies {
    private static final int CHUNK_BITS = 4;
    private static final int CHUNK = 1 << CHUNK_BITS;
    private static final int FIRST_INDEX_SIZE = 256;

    /** Up to this size, the index grows fourfold. */
    private static final int SMALL_INDEX_SIZE = 1 << 16;

    /** Originals and their values in turn. */
    private @Nullable Object[][] chunks = {new Object[2 * CHUNK]};

    /** Open addressing. A slot holds an original's hash above its entry's number plus one, or 0. */
    private long @Nullable [] index;

    private int size;

    /** The number of the original's entry, which is added with no value if it is new. */
    int entryFor(Object original) {
        long[] slots = index;
        if (slots == null) {
            @Nullable Object[] only = chunks[0];
            for (int entry = 0; entry < size; entry++) {
                if (only[2 * entry] == original) {
                    return entry;
                }
            }
            if (size < CHUNK) {
                return append(original);
            }
            slots = firstIndex();
        } else if (2 * size > slots.length) {
            slots = grown(slots);
        }
        int hash = System.identityHashCode(original);
        int mask = slots.length - 1;
        int at = hash & mask;
        for (long slot; (slot = slots[at]) != 0; at = (at + 1) & mask) {
            int entry = (int) slot - 1;
            if ((int) (slot >>> Integer.SIZE) == hash && chunks[entry >> CHUNK_BITS][offset(entry)] == original) {
                return entry;
            }
        }
        slots[at] = slot(hash, size);
        return append(original);
    }

    @Nullable
    Object get(int entry) {
        return chunks[entry >> CHUNK_BITS][offset(entry) + 1];
    }

    void set(int entry, Object value) {
        chunks[entry >> CHUNK_BITS][offset(entry) + 1] = value;
    }

    private int append(Object original) {
        int chunk = size >> CHUNK_BITS;
        if (offset(size) == 0 && size > 0) {
            if (chunk == chunks.length) {
                chunks = Arrays.copyOf(chunks, 4 * chunk);
            }
            chunks[chunk] = new Object[2 * CHUNK];
        }
        chunks[chunk][offset(size)] = original;
        return size++;
    }

    private long[] firstIndex() {
        long[] slots = new long[FIRST_INDEX_SIZE];
        for (int entry = 0; entry < size; entry++) {
            place(slots, slot(System.identityHashCode(chunks[0][2 * entry]), entry));
        }
        index = slots;
        return slots;
    }

    private long[] grown(long[] old) {
        long[] slots = new long[old.length * (old.length < SMALL_INDEX_SIZE ? 4 : 2)];
        for (long slot : old) {
            if (slot != 0) {
                place(slots, slot);
            }
        }
        index = slots;
        return slots;
    }

    private static void place(long[] slots, long slot) {
        int mask = slots.length - 1;
        int at = (int) (slot >>> Integer.SIZE) & mask;
        while (slots[at] != 0) {
            at = (at + 1) & mask;
        }
        slots[at] = slot;
    }

    private static long slot(int hash, int entry) {
        return ((long) hash << Integer.SIZE) | (entry + 1);
    }

    private static int offset(int entry) {
        return 2 * (entry & (CHUNK - 1));
    }
}

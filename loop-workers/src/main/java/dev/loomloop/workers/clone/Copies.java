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
    /** Searching so many takes about as long as a first identity hash. */
    private static final int SEARCHED_IN_A_ROW = 128;

    private static final int CHUNK_BITS = 8;
    private static final int CHUNK = 1 << CHUNK_BITS;
    private static final int FIRST_INDEX_SIZE = 1 << 12;

    /** Up to this size, a megabyte, the index grows eightfold. */
    private static final int SMALL_INDEX_SIZE = 1 << 18;

    /** The chunk that is being filled, with originals and their values in turn. The first starts small and grows. */
    private @Nullable Object[] last = new Object[8];

    /** Null while there is only one. */
    private @Nullable Object @Nullable [][] chunks;

    /**
     * Open addressing, at most half full. A slot is 0, or holds an entry's number plus one in the bits that choose a slot,
     * and the rest of its original's hash above them.
     */
    private int @Nullable [] index;

    private int size;

    /** The number of the original's entry, which is added with no value if it is new. */
    int entryFor(Object original) {
        int[] slots = index;
        if (slots == null) {
            for (int at = 0; at < 2 * size; at += 2) {
                if (last[at] == original) {
                    return at / 2;
                }
            }
            if (size < SEARCHED_IN_A_ROW) {
                return append(original);
            }
            slots = reindex(FIRST_INDEX_SIZE);
        } else if (size >= slots.length / 2) {
            slots = reindex(slots.length * (slots.length < SMALL_INDEX_SIZE ? 8 : 2));
        }
        int hash = System.identityHashCode(original);
        int mask = slots.length - 1;
        int at = hash & mask;
        for (int slot; (slot = slots[at]) != 0; at = (at + 1) & mask) {
            int entry = (slot & mask) - 1;
            if (((slot ^ hash) & ~mask) == 0 && original(entry) == original) {
                return entry;
            }
        }
        slots[at] = slot(hash, mask, size);
        return append(original);
    }

    int size() {
        return size;
    }

    @Nullable
    Object get(int entry) {
        return chunk(entry)[offset(entry) + 1];
    }

    void set(int entry, Object value) {
        chunk(entry)[offset(entry) + 1] = value;
    }

    private @Nullable Object original(int entry) {
        return chunk(entry)[offset(entry)];
    }

    private @Nullable Object[] chunk(int entry) {
        return chunks == null ? last : chunks[entry >> CHUNK_BITS];
    }

    private int append(Object original) {
        if (size < CHUNK) {
            if (offset(size) == last.length) {
                last = Arrays.copyOf(last, 4 * last.length);
            }
        } else if (offset(size) == 0) {
            addChunk();
        }
        last[offset(size)] = original;
        return size++;
    }

    private void addChunk() {
        int chunk = size >> CHUNK_BITS;
        if (chunks == null) {
            chunks = new @Nullable Object[][] {last};
        }
        if (chunk == chunks.length) {
            chunks = Arrays.copyOf(chunks, 4 * chunk);
        }
        last = new Object[2 * CHUNK];
        chunks[chunk] = last;
    }

    private int[] reindex(int length) {
        int[] slots = new int[length];
        int mask = length - 1;
        for (int entry = 0; entry < size; entry++) {
            int hash = System.identityHashCode(original(entry));
            int at = hash & mask;
            while (slots[at] != 0) {
                at = (at + 1) & mask;
            }
            slots[at] = slot(hash, mask, entry);
        }
        index = slots;
        return slots;
    }

    private static int slot(int hash, int mask, int entry) {
        return (hash & ~mask) | (entry + 1);
    }

    private static int offset(int entry) {
        return 2 * (entry & (CHUNK - 1));
    }
}

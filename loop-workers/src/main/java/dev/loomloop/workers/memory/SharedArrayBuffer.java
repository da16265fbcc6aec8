package dev.loomloop.workers.memory;

import dev.loomloop.workers.Shareable;
import java.lang.foreign.MemorySegment;

/**
 * Bytes that all threads share: a message passes the buffer and its views by reference. Plain access through a view
 * is not ordered between threads; {@link Atomics} and messages give the order.
 */
public final class SharedArrayBuffer extends ArrayBufferLike implements Shareable {
    /** Whole longs, which alone give the alignment that atomic access needs. */
    final MemorySegment words;

    final WaitLists waitLists = new WaitLists();
    private final MemorySegment memory;

    /** A buffer of zeros. */
    public SharedArrayBuffer(int byteLength) {
        words = MemorySegment.ofArray(new long[Math.ceilDiv(checkLength(byteLength), Long.BYTES)]);
        memory = words.asSlice(0, byteLength);
    }

    @Override
    public int byteLength() {
        return (int) memory.byteSize();
    }

    /** A new buffer with a copy of the bytes from the first offset up to the second. */
    public SharedArrayBuffer slice(int from, int to) {
        MemorySegment range = range(from, to);
        SharedArrayBuffer copy = new SharedArrayBuffer(to - from);
        copy.memory.copyFrom(range);
        return copy;
    }

    @Override
    MemorySegment memory() {
        return memory;
    }

    @Override
    public String toString() {
        return "SharedArrayBuffer(" + byteLength() + " bytes)";
    }
}

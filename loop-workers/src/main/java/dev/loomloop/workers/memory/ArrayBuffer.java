package dev.loomloop.workers.memory;

import static java.util.Objects.requireNonNull;

import dev.loomloop.workers.Transferable;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that one thread owns at a time. A message copies them, unless it lists the buffer for transfer. Then they move
 * without a copy, and the sender's buffer and views are detached: their length is 0, and access throws
 * {@link IllegalStateException}.
 */
public final class ArrayBuffer extends ArrayBufferLike implements Transferable {
    /** Over a whole byte array; null once detached. */
    private @Nullable MemorySegment memory;

    /** A buffer of zeros. */
    public ArrayBuffer(int byteLength) {
        this(MemorySegment.ofArray(new byte[checkLength(byteLength)]));
    }

    private ArrayBuffer(MemorySegment memory) {
        this.memory = memory;
    }

    /** A buffer that takes the array over without a copy. The caller must not use the array again. */
    public static ArrayBuffer wrap(byte[] bytes) {
        return new ArrayBuffer(MemorySegment.ofArray(requireNonNull(bytes, "bytes")));
    }

    @Override
    public int byteLength() {
        return memory == null ? 0 : (int) memory.byteSize();
    }

    /** Whether its bytes have moved elsewhere. */
    @Override
    public boolean isDetached() {
        return memory == null;
    }

    /** A new buffer with a copy of the bytes from the first offset up to the second. */
    public ArrayBuffer slice(int from, int to) {
        return wrap(range(from, to).toArray(ValueLayout.JAVA_BYTE));
    }

    /** Detaches it and gives its bytes, without a copy. */
    public byte[] detach() {
        byte[] bytes = (byte[]) memory().heapBase().orElseThrow();
        memory = null;
        return bytes;
    }

    @Override
    public Move beginTransfer() {
        MemorySegment moved = memory();
        memory = null;
        ArrayBuffer successor = new ArrayBuffer(moved);
        return new Move() {
            @Override
            public Object successor() {
                return successor;
            }

            @Override
            public void rollBack() {
                memory = moved;
            }
        };
    }

    @Override
    MemorySegment memory() {
        MemorySegment present = memory;
        if (present == null) {
            throw new IllegalStateException("This ArrayBuffer is detached: its bytes have been transferred.");
        }
        return present;
    }

    @Override
    public String toString() {
        return isDetached() ? "ArrayBuffer(detached)" : "ArrayBuffer(" + byteLength() + " bytes)";
    }
}

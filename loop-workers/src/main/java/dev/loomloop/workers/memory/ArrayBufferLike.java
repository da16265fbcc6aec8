package dev.loomloop.workers.memory;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;

/** The bytes under a {@link TypedArray}. Numbers lie in them in the machine's own byte order. */
public abstract sealed class ArrayBufferLike permits ArrayBuffer, SharedArrayBuffer {
    ArrayBufferLike() {}

    /** Its size, which is 0 once it is detached. */
    public abstract int byteLength();

    /** Throws if it is detached. */
    abstract MemorySegment memory();

    boolean isDetached() {
        return false;
    }

    /** A copy of all its bytes. */
    public final byte[] toByteArray() {
        return memory().toArray(ValueLayout.JAVA_BYTE);
    }

    /** Copies the bytes into it, from the given offset on. */
    public final void set(int byteOffset, byte[] bytes) {
        MemorySegment memory = memory();
        Objects.checkFromIndexSize(byteOffset, bytes.length, byteLength());
        MemorySegment.copy(bytes, 0, memory, ValueLayout.JAVA_BYTE, byteOffset, bytes.length);
    }

    final MemorySegment range(int from, int to) {
        MemorySegment memory = memory();
        Objects.checkFromToIndex(from, to, byteLength());
        return memory.asSlice(from, to - from);
    }

    static int checkLength(int byteLength) {
        if (byteLength < 0) {
            throw new IllegalArgumentException("The length must not be negative: " + byteLength);
        }
        return byteLength;
    }
}

package dev.loomloop.workers.memory;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

/** A view of a buffer as unsigned 32-bit integers. */
public final class Uint32Array extends TypedArray.OfLong {
    /** A view of the whole buffer. */
    public Uint32Array(ArrayBufferLike buffer) {
        this(buffer, 0, elementsIn(buffer, Integer.BYTES));
    }

    /** A view of so many elements, from the given offset on. */
    public Uint32Array(ArrayBufferLike buffer, int byteOffset, int length) {
        super(buffer, byteOffset, length, Integer.BYTES);
    }

    @Override
    public long get(int index) {
        return Integer.toUnsignedLong(memory().get(JAVA_INT_UNALIGNED, offsetOf(index, Integer.BYTES)));
    }

    @Override
    public void set(int index, long value) {
        memory().set(JAVA_INT_UNALIGNED, offsetOf(index, Integer.BYTES), (int) value);
    }

    @Override
    public Uint32Array over(ArrayBufferLike other) {
        return new Uint32Array(other, byteOffset, length);
    }

    @Override
    long narrow(long bits) {
        return Integer.toUnsignedLong((int) bits);
    }
}

package dev.loomloop.workers.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

/** A view of a buffer as signed 8-bit integers. */
public final class Int8Array extends TypedArray.OfInt {
    /** A view of the whole buffer. */
    public Int8Array(ArrayBufferLike buffer) {
        this(buffer, 0, elementsIn(buffer, Byte.BYTES));
    }

    /** A view of so many elements, from the given offset on. */
    public Int8Array(ArrayBufferLike buffer, int byteOffset, int length) {
        super(buffer, byteOffset, length, Byte.BYTES);
    }

    @Override
    public int get(int index) {
        return memory().get(JAVA_BYTE, offsetOf(index, Byte.BYTES));
    }

    @Override
    public void set(int index, int value) {
        memory().set(JAVA_BYTE, offsetOf(index, Byte.BYTES), (byte) value);
    }

    @Override
    public Int8Array over(ArrayBufferLike other) {
        return new Int8Array(other, byteOffset, length);
    }

    @Override
    int narrow(long bits) {
        return (byte) bits;
    }
}

package dev.loomloop.workers.memory;

import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

/** A view of a buffer as signed 16-bit integers. */
public final class Int16Array extends TypedArray.OfInt {
    /** A view of the whole buffer. */
    public Int16Array(ArrayBufferLike buffer) {
        this(buffer, 0, elementsIn(buffer, Short.BYTES));
    }

    /** A view of so many elements, from the given offset on. */
    public Int16Array(ArrayBufferLike buffer, int byteOffset, int length) {
        super(buffer, byteOffset, length, Short.BYTES);
    }

    @Override
    public int get(int index) {
        return memory().get(JAVA_SHORT_UNALIGNED, offsetOf(index, Short.BYTES));
    }

    @Override
    public void set(int index, int value) {
        memory().set(JAVA_SHORT_UNALIGNED, offsetOf(index, Short.BYTES), (short) value);
    }

    @Override
    public Int16Array over(ArrayBufferLike other) {
        return new Int16Array(other, byteOffset, length);
    }

    @Override
    int narrow(long bits) {
        return (short) bits;
    }
}

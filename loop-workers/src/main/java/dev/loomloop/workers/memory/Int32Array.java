package dev.loomloop.workers.memory;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

/** A view of a buffer as signed 32-bit integers. */
public final class Int32Array extends TypedArray.OfInt {
    /** A view of the whole buffer. */
    public Int32Array(ArrayBufferLike buffer) {
        this(buffer, 0, elementsIn(buffer, Integer.BYTES));
    }

    /** A view of so many elements, from the given offset on. */
    public Int32Array(ArrayBufferLike buffer, int byteOffset, int length) {
        super(buffer, byteOffset, length, Integer.BYTES);
    }

    @Override
    public int get(int index) {
        return memory().get(JAVA_INT_UNALIGNED, offsetOf(index, Integer.BYTES));
    }

    @Override
    public void set(int index, int value) {
        memory().set(JAVA_INT_UNALIGNED, offsetOf(index, Integer.BYTES), value);
    }

    /** A copy of the elements. */
    public int[] toArray() {
        return range().toArray(JAVA_INT_UNALIGNED);
    }

    @Override
    public Int32Array over(ArrayBufferLike other) {
        return new Int32Array(other, byteOffset, length);
    }

    @Override
    int narrow(long bits) {
        return (int) bits;
    }
}

package dev.loomloop.workers.memory;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;

/** A view of a buffer as doubles. */
public final class Float64Array extends TypedArray {
    /** A view of the whole buffer. */
    public Float64Array(ArrayBufferLike buffer) {
        this(buffer, 0, elementsIn(buffer, Double.BYTES));
    }

    /** A view of so many elements, from the given offset on. */
    public Float64Array(ArrayBufferLike buffer, int byteOffset, int length) {
        super(buffer, byteOffset, length, Double.BYTES);
    }

    /** Reads an element. */
    public double get(int index) {
        return memory().get(JAVA_DOUBLE_UNALIGNED, offsetOf(index, Double.BYTES));
    }

    /** Writes an element. */
    public void set(int index, double value) {
        memory().set(JAVA_DOUBLE_UNALIGNED, offsetOf(index, Double.BYTES), value);
    }

    /** A copy of the elements. */
    public double[] toArray() {
        return range().toArray(JAVA_DOUBLE_UNALIGNED);
    }

    @Override
    public Float64Array over(ArrayBufferLike other) {
        return new Float64Array(other, byteOffset, length);
    }
}

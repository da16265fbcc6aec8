package dev.loomloop.workers.memory;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

/** A view of a buffer as floats. */
public final class Float32Array extends TypedArray {
    /** A view of the whole buffer. */
    public Float32Array(ArrayBufferLike buffer) {
        this(buffer, 0, elementsIn(buffer, Float.BYTES));
    }

    /** A view of so many elements, from the given offset on. */
    public Float32Array(ArrayBufferLike buffer, int byteOffset, int length) {
        super(buffer, byteOffset, length, Float.BYTES);
    }

    /** Reads an element. */
    public float get(int index) {
        return memory().get(JAVA_FLOAT_UNALIGNED, offsetOf(index, Float.BYTES));
    }

    /** Writes an element. */
    public void set(int index, float value) {
        memory().set(JAVA_FLOAT_UNALIGNED, offsetOf(index, Float.BYTES), value);
    }

    /** A copy of the elements. */
    public float[] toArray() {
        return range().toArray(JAVA_FLOAT_UNALIGNED);
    }

    @Override
    public Float32Array over(ArrayBufferLike other) {
        return new Float32Array(other, byteOffset, length);
    }
}

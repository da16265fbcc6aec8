package dev.loomloop.workers.memory;

import static java.lang.foreign.ValueLayout.JAVA_CHAR_UNALIGNED;

/** A view of a buffer as unsigned 16-bit integers. */
public final class Uint16Array extends TypedArray.OfInt {
    /** A view of the whole buffer. */
    public Uint16Array(ArrayBufferLike buffer) {
        this(buffer, 0, elementsIn(buffer, Character.BYTES));
    }

    /** A view of so many elements, from the given offset on. */
    public Uint16Array(ArrayBufferLike buffer, int byteOffset, int length) {
        super(buffer, byteOffset, length, Character.BYTES);
    }

    @Override
    public int get(int index) {
        return memory().get(JAVA_CHAR_UNALIGNED, offsetOf(index, Character.BYTES));
    }

    @Override
    public void set(int index, int value) {
        memory().set(JAVA_CHAR_UNALIGNED, offsetOf(index, Character.BYTES), (char) value);
    }

    @Override
    public Uint16Array over(ArrayBufferLike other) {
        return new Uint16Array(other, byteOffset, length);
    }

    @Override
    int narrow(long bits) {
        return (char) bits;
    }
}

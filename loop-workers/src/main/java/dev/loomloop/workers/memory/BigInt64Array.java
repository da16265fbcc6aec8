package dev.loomloop.workers.memory;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

/** A view of a buffer as signed 64-bit integers. */
public final class BigInt64Array extends TypedArray.OfLong {
    /** A view of the whole buffer. */
    public BigInt64Array(ArrayBufferLike buffer) {
        this(buffer, 0, elementsIn(buffer, Long.BYTES));
    }

    /** A view of so many elements, from the given offset on. */
    public BigInt64Array(ArrayBufferLike buffer, int byteOffset, int length) {
        super(buffer, byteOffset, length, Long.BYTES);
    }

    @Override
    public long get(int index) {
        return memory().get(JAVA_LONG_UNALIGNED, offsetOf(index, Long.BYTES));
    }

    @Override
    public void set(int index, long value) {
        memory().set(JAVA_LONG_UNALIGNED, offsetOf(index, Long.BYTES), value);
    }

    /** A copy of the elements. */
    public long[] toArray() {
        return range().toArray(JAVA_LONG_UNALIGNED);
    }

    @Override
    public BigInt64Array over(ArrayBufferLike other) {
        return new BigInt64Array(other, byteOffset, length);
    }

    @Override
    long narrow(long bits) {
        return bits;
    }
}

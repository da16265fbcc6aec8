package dev.loomloop.workers.memory;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;

/**
 * A view of a buffer's bytes as numbers of one type. It is as thread-safe as its buffer. A message clones the view with
 * its whole buffer, so it copies, moves or shares as the buffer does.
 *
 * <p>An index out of range throws {@link IndexOutOfBoundsException}. So does a view that would reach beyond its buffer,
 * and one that is misaligned throws {@link IllegalArgumentException}.
 */
public abstract sealed class TypedArray permits TypedArray.OfInt, TypedArray.OfLong, Float32Array, Float64Array {
    final ArrayBufferLike buffer;
    final int byteOffset;
    final int length;
    final int width;

    TypedArray(ArrayBufferLike buffer, int byteOffset, int length, int width) {
        long available = requireNonNull(buffer, "buffer").memory().byteSize();
        if (byteOffset % width != 0) {
            throw new IllegalArgumentException(
                    "The byte offset " + byteOffset + " is misaligned: it must be a multiple of " + width);
        }
        if (byteOffset < 0 || length < 0 || byteOffset + (long) length * width > available) {
            throw new IndexOutOfBoundsException(
                    length + " elements of " + width + " bytes from offset " + byteOffset + " do not fit in " + buffer);
        }
        this.buffer = buffer;
        this.byteOffset = byteOffset;
        this.length = length;
        this.width = width;
    }

    /** The length of a view of the whole buffer. */
    static int elementsIn(ArrayBufferLike buffer, int width) {
        if (requireNonNull(buffer, "buffer").byteLength() % width != 0) {
            throw new IllegalArgumentException("The length of " + buffer + " is not a multiple of " + width);
        }
        return buffer.byteLength() / width;
    }

    /** The buffer under it. */
    public final ArrayBufferLike buffer() {
        return buffer;
    }

    /** Where in the buffer it starts. */
    public final int byteOffset() {
        return buffer.isDetached() ? 0 : byteOffset;
    }

    /** How many elements it has, which is 0 once its buffer is detached. */
    public final int length() {
        return buffer.isDetached() ? 0 : length;
    }

    /** How many bytes it covers. */
    public final int byteLength() {
        return length() * width;
    }

    /** A view of the same type and range over another buffer. */
    public abstract TypedArray over(ArrayBufferLike other);

    final MemorySegment memory() {
        return buffer.memory();
    }

    final MemorySegment range() {
        return memory().asSlice(byteOffset, (long) length * width);
    }

    /** The element's place in the buffer. */
    final long offsetOf(int index) {
        return offsetOf(index, width);
    }

    /** For {@code get} and {@code set}: only with a constant width can the compiler take the buffer's checks out of a loop. */
    final long offsetOf(int index, int constantWidth) {
        if (index < 0 || index >= length) {
            throw new IndexOutOfBoundsException("Index " + index + " is out of range for " + this);
        }
        return byteOffset + (long) index * constantWidth;
    }

    @Override
    public final String toString() {
        return getClass().getSimpleName() + "(" + length() + ")";
    }

    /** A view whose elements fit in an {@code int}. A value that is too wide for the element wraps round. */
    public abstract static sealed class OfInt extends TypedArray
            permits Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array {
        OfInt(ArrayBufferLike buffer, int byteOffset, int length, int width) {
            super(buffer, byteOffset, length, width);
        }

        /** Reads an element. */
        public abstract int get(int index);

        /** Writes an element. */
        public abstract void set(int index, int value);

        /** What an element holds once those bits are stored in it. */
        abstract int narrow(long bits);
    }

    /** A view whose elements need a {@code long}. A value that is too wide for the element wraps round. */
    public abstract static sealed class OfLong extends TypedArray permits Uint32Array, BigInt64Array {
        OfLong(ArrayBufferLike buffer, int byteOffset, int length, int width) {
            super(buffer, byteOffset, length, width);
        }

        /** Reads an element. */
        public abstract long get(int index);

        /** Writes an element. */
        public abstract void set(int index, long value);

        /** What an element holds once those bits are stored in it. */
        abstract long narrow(long bits);
    }
}

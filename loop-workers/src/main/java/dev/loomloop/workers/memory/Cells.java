package dev.loomloop.workers.memory;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.function.LongBinaryOperator;

/**
 * Atomic access to the bits of one integer element; what lies above its width in a result has no meaning. The JVM has
 * atomics for ints and longs only, so a narrower element is changed within the int around it.
 */
final class Cells {
    private static final VarHandle INT = ValueLayout.JAVA_INT.varHandle();
    private static final VarHandle LONG = ValueLayout.JAVA_LONG.varHandle();

    private Cells() {}

    static long load(TypedArray array, int index) {
        if (!(array.buffer instanceof SharedArrayBuffer shared)) {
            return array instanceof TypedArray.OfInt ints ? ints.get(index) : ((TypedArray.OfLong) array).get(index);
        }
        long offset = array.offsetOf(index);
        if (array.width == Long.BYTES) {
            return (long) LONG.getVolatile(shared.words, offset);
        }
        return (int) INT.getVolatile(shared.words, offset & -Integer.BYTES) >> shift(offset, array.width);
    }

    static void store(TypedArray array, int index, long value) {
        if (array.buffer instanceof SharedArrayBuffer shared && array.width == Integer.BYTES) {
            INT.setVolatile(shared.words, array.offsetOf(index), (int) value);
        } else {
            update(array, index, value, (_, bits) -> bits);
        }
    }

    static long add(TypedArray array, int index, long value) {
        if (!(array.buffer instanceof SharedArrayBuffer shared) || array.width < Integer.BYTES) {
            return update(array, index, value, Long::sum);
        }
        long offset = array.offsetOf(index);
        return array.width == Long.BYTES
                ? (long) LONG.getAndAdd(shared.words, offset, value)
                : (int) INT.getAndAdd(shared.words, offset, (int) value);
    }

    static long update(TypedArray array, int index, long operand, LongBinaryOperator operator) {
        long old = load(array, index);
        while (true) {
            long found = compareExchange(array, index, old, operator.applyAsLong(old, operand));
            if (same(found, old, array.width)) {
                return old;
            }
            old = found;
        }
    }

    static long compareExchange(TypedArray array, int index, long expected, long replacement) {
        if (!(array.buffer instanceof SharedArrayBuffer shared)) {
            return compareExchangeUnshared(array, index, expected, replacement);
        }
        long offset = array.offsetOf(index);
        return switch (array.width) {
            case Long.BYTES -> (long) LONG.compareAndExchange(shared.words, offset, expected, replacement);
            case Integer.BYTES -> (int) INT.compareAndExchange(shared.words, offset, (int) expected, (int) replacement);
            default -> compareExchangeNarrow(shared.words, offset, array.width, (int) expected, (int) replacement);
        };
    }

    private static int compareExchangeNarrow(
            MemorySegment words, long offset, int width, int expected, int replacement) {
        long around = offset & -Integer.BYTES;
        int shift = shift(offset, width);
        int mask = ((1 << (Byte.SIZE * width)) - 1) << shift;
        while (true) {
            int word = (int) INT.getVolatile(words, around);
            if (!same(word >> shift, expected, width)
                    || INT.compareAndSet(words, around, word, (word & ~mask) | ((replacement << shift) & mask))) {
                return word >> shift;
            }
        }
    }

    private static long compareExchangeUnshared(TypedArray array, int index, long expected, long replacement) {
        long old = load(array, index);
        if (same(old, expected, array.width)) {
            if (array instanceof TypedArray.OfInt ints) {
                ints.set(index, (int) replacement);
            } else {
                ((TypedArray.OfLong) array).set(index, replacement);
            }
        }
        return old;
    }

    private static boolean same(long one, long other, int width) {
        return (one ^ other) << (Long.SIZE - Byte.SIZE * width) == 0;
    }

    /** How far up the element lies in the int around it. */
    private static int shift(long offset, int width) {
        int within = (int) (offset % Integer.BYTES);
        return Byte.SIZE
                * (ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN ? within : Integer.BYTES - width - within);
    }
}

package dev.loomloop.workers.memory;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Promise;
import java.time.Duration;

/**
 * Atomic, sequentially consistent access to the elements of a view, and waiting for them to change. Safe from any thread
 * on a {@link SharedArrayBuffer}. An index out of range throws {@link IndexOutOfBoundsException}.
 */
public final class Atomics {
    /** A timeout that never comes. */
    public static final Duration FOREVER = Duration.ofNanos(Long.MAX_VALUE);

    private Atomics() {}

    /** Reads the element. */
    public static int load(TypedArray.OfInt array, int index) {
        return array.narrow(Cells.load(array, index));
    }

    /** Reads the element. */
    public static long load(TypedArray.OfLong array, int index) {
        return array.narrow(Cells.load(array, index));
    }

    /** Writes the value, and returns it. */
    public static int store(TypedArray.OfInt array, int index, int value) {
        Cells.store(array, index, value);
        return value;
    }

    /** Writes the value, and returns it. */
    public static long store(TypedArray.OfLong array, int index, long value) {
        Cells.store(array, index, value);
        return value;
    }

    /** Adds the value, and returns the old element. */
    public static int add(TypedArray.OfInt array, int index, int value) {
        return array.narrow(Cells.add(array, index, value));
    }

    /** Adds the value, and returns the old element. */
    public static long add(TypedArray.OfLong array, int index, long value) {
        return array.narrow(Cells.add(array, index, value));
    }

    /** Subtracts the value, and returns the old element. */
    public static int sub(TypedArray.OfInt array, int index, int value) {
        return array.narrow(Cells.add(array, index, -value));
    }

    /** Subtracts the value, and returns the old element. */
    public static long sub(TypedArray.OfLong array, int index, long value) {
        return array.narrow(Cells.add(array, index, -value));
    }

    /** Clears the bits that the value lacks, and returns the old element. */
    public static int and(TypedArray.OfInt array, int index, int value) {
        return array.narrow(Cells.update(array, index, value, (old, bits) -> old & bits));
    }

    /** Clears the bits that the value lacks, and returns the old element. */
    public static long and(TypedArray.OfLong array, int index, long value) {
        return array.narrow(Cells.update(array, index, value, (old, bits) -> old & bits));
    }

    /** Sets the bits that the value has, and returns the old element. */
    public static int or(TypedArray.OfInt array, int index, int value) {
        return array.narrow(Cells.update(array, index, value, (old, bits) -> old | bits));
    }

    /** Sets the bits that the value has, and returns the old element. */
    public static long or(TypedArray.OfLong array, int index, long value) {
        return array.narrow(Cells.update(array, index, value, (old, bits) -> old | bits));
    }

    /** Flips the bits that the value has, and returns the old element. */
    public static int xor(TypedArray.OfInt array, int index, int value) {
        return array.narrow(Cells.update(array, index, value, (old, bits) -> old ^ bits));
    }

    /** Flips the bits that the value has, and returns the old element. */
    public static long xor(TypedArray.OfLong array, int index, long value) {
        return array.narrow(Cells.update(array, index, value, (old, bits) -> old ^ bits));
    }

    /** Writes the value, and returns the old element. */
    public static int exchange(TypedArray.OfInt array, int index, int value) {
        return array.narrow(Cells.update(array, index, value, (_, bits) -> bits));
    }

    /** Writes the value, and returns the old element. */
    public static long exchange(TypedArray.OfLong array, int index, long value) {
        return array.narrow(Cells.update(array, index, value, (_, bits) -> bits));
    }

    /** Writes the replacement if the element is as expected, and returns the old element. */
    public static int compareExchange(TypedArray.OfInt array, int index, int expected, int replacement) {
        return array.narrow(Cells.compareExchange(array, index, expected, replacement));
    }

    /** Writes the replacement if the element is as expected, and returns the old element. */
    public static long compareExchange(TypedArray.OfLong array, int index, long expected, long replacement) {
        return array.narrow(Cells.compareExchange(array, index, expected, replacement));
    }

    /** Tells the processor that the caller is spinning. */
    public static void pause() {
        Thread.onSpinWait();
    }

    /** {@link #wait(Int32Array, int, int, Duration)} with no timeout. */
    public static WaitResult wait(Int32Array array, int index, int expected) {
        return BlockedWaiter.block(array, index, expected, FOREVER);
    }

    /** {@link #wait(Int32Array, int, int, Duration)} with no timeout. */
    public static WaitResult wait(BigInt64Array array, int index, long expected) {
        return BlockedWaiter.block(array, index, expected, FOREVER);
    }

    /**
     * If the element is as expected, blocks until it is notified or the timeout has passed. It blocks the thread and so
     * its whole loop, which suits a worker. A negative timeout counts as 0.
     *
     * @throws IllegalArgumentException if the buffer is not shared
     * @throws AbortException if the caller's worker is terminated, or the thread is interrupted, whose flag stays set
     */
    public static WaitResult wait(Int32Array array, int index, int expected, Duration timeout) {
        return BlockedWaiter.block(array, index, expected, timeout);
    }

    /** See {@link #wait(Int32Array, int, int, Duration)}. */
    public static WaitResult wait(BigInt64Array array, int index, long expected, Duration timeout) {
        return BlockedWaiter.block(array, index, expected, timeout);
    }

    /** {@link #waitAsync(Int32Array, int, int, Duration, AbortSignal)} with no timeout. */
    public static Promise<WaitResult> waitAsync(Int32Array array, int index, int expected) {
        return AsyncWaiter.start(array, index, expected, FOREVER, AbortSignal.never());
    }

    /** {@link #waitAsync(Int32Array, int, int, Duration, AbortSignal)} with no timeout. */
    public static Promise<WaitResult> waitAsync(BigInt64Array array, int index, long expected) {
        return AsyncWaiter.start(array, index, expected, FOREVER, AbortSignal.never());
    }

    /** {@link #waitAsync(Int32Array, int, int, Duration, AbortSignal)} with no signal. */
    public static Promise<WaitResult> waitAsync(Int32Array array, int index, int expected, Duration timeout) {
        return AsyncWaiter.start(array, index, expected, timeout, AbortSignal.never());
    }

    /** {@link #waitAsync(Int32Array, int, int, Duration, AbortSignal)} with no signal. */
    public static Promise<WaitResult> waitAsync(BigInt64Array array, int index, long expected, Duration timeout) {
        return AsyncWaiter.start(array, index, expected, timeout, AbortSignal.never());
    }

    /**
     * {@code wait} that leaves the current loop running. The promise is already settled if the element differs or the
     * timeout is 0, and else settles in a later task. As in Node, it keeps no loop alive, even with a timeout. The signal
     * withdraws the wait, and rejects the promise with an {@link AbortException}.
     *
     * @throws IllegalArgumentException if the buffer is not shared
     */
    public static Promise<WaitResult> waitAsync(
            Int32Array array, int index, int expected, Duration timeout, AbortSignal signal) {
        return AsyncWaiter.start(array, index, expected, timeout, signal);
    }

    /** See {@link #waitAsync(Int32Array, int, int, Duration, AbortSignal)}. */
    public static Promise<WaitResult> waitAsync(
            BigInt64Array array, int index, long expected, Duration timeout, AbortSignal signal) {
        return AsyncWaiter.start(array, index, expected, timeout, signal);
    }

    /** Wakes all who wait for the element, and returns how many they were. */
    public static int notify(Int32Array array, int index) {
        return WaitLists.notify(array, index, Integer.MAX_VALUE);
    }

    /** Wakes all who wait for the element, and returns how many they were. */
    public static int notify(BigInt64Array array, int index) {
        return WaitLists.notify(array, index, Integer.MAX_VALUE);
    }

    /** Wakes up to that many of those who wait for the element, oldest first, and returns how many it woke. */
    public static int notify(Int32Array array, int index, int count) {
        return WaitLists.notify(array, index, count);
    }

    /** Wakes up to that many of those who wait for the element, oldest first, and returns how many it woke. */
    public static int notify(BigInt64Array array, int index, int count) {
        return WaitLists.notify(array, index, count);
    }
}

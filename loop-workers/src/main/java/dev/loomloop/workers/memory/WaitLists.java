package dev.loomloop.workers.memory;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;

/**
 * Who waits for which element of one shared buffer, oldest first. Safe from any thread.
 *
 * <p>A waiter is counted and then reads the element; a notifier has written the element and then reads the count. So
 * one sees the other. Whoever removes a waiter decides how its wait ends.
 */
final class WaitLists {
    /** One wait. */
    interface Waiter {
        /** Called under the monitor, at most once. Returns false if there is nobody left to wake. */
        boolean wake();
    }

    /** By byte offset. Guarded by this object's monitor. */
    private final Map<Long, LinkedHashSet<Waiter>> lists = new HashMap<>();

    /** Written under the monitor, so that a notifier with nobody to wake need not take it. */
    private volatile int waiting;

    static WaitLists of(TypedArray array) {
        if (array.buffer instanceof SharedArrayBuffer shared) {
            return shared.waitLists;
        }
        throw new IllegalArgumentException(
                "Waiting needs a view of a SharedArrayBuffer: no other thread could change " + array.buffer);
    }

    static int notify(TypedArray array, int index, int count) {
        long offset = array.offsetOf(index);
        return array.buffer instanceof SharedArrayBuffer shared && shared.waitLists.waiting > 0
                ? shared.waitLists.wake(offset, count)
                : 0;
    }

    /** Returns false, and does not add it, if the element is not as expected. */
    synchronized boolean add(TypedArray array, int index, long expected, Waiter waiter) {
        long offset = array.offsetOf(index);
        count(1);
        if (Cells.load(array, index) != expected) {
            count(-1);
            return false;
        }
        return lists.computeIfAbsent(offset, _ -> new LinkedHashSet<>()).add(waiter);
    }

    /** Returns false if it has already been woken or removed. */
    synchronized boolean remove(long offset, Waiter waiter) {
        LinkedHashSet<Waiter> list = lists.get(offset);
        if (list == null || !list.remove(waiter)) {
            return false;
        }
        if (list.isEmpty()) {
            lists.remove(offset);
        }
        count(-1);
        return true;
    }

    private synchronized int wake(long offset, int count) {
        int woken = 0;
        LinkedHashSet<Waiter> list = lists.get(offset);
        while (woken < count && list != null && !list.isEmpty()) {
            Waiter oldest = list.getFirst();
            remove(offset, oldest);
            woken += oldest.wake() ? 1 : 0;
        }
        return woken;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // The caller holds the monitor.
    private void count(int change) {
        waiting += change;
    }
}

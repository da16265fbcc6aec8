package dev.loomloop.core.timer;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** Timer lists, soonest first. A binary heap whose members know their index, so any can be removed. Owned by the loop. */
final class ListHeap {
    private final ArrayList<TimerList> heap = new ArrayList<>();

    int size() {
        return heap.size();
    }

    @Nullable
    TimerList first() {
        return heap.isEmpty() ? null : heap.get(0);
    }

    void add(TimerList list) {
        list.heapIndex = heap.size();
        heap.add(list);
        reorder(list);
    }

    void remove(TimerList list) {
        TimerList last = heap.removeLast();
        if (last != list) {
            place(last, list.heapIndex);
            reorder(last);
        }
    }

    /** Moves a list whose expiry has changed to where it belongs. */
    void reorder(TimerList list) {
        int index = list.heapIndex;
        while (index > 0 && list.precedes(heap.get((index - 1) / 2))) {
            int parent = (index - 1) / 2;
            place(heap.get(parent), index);
            index = parent;
        }
        for (int child = 2 * index + 1; child < heap.size(); child = 2 * index + 1) {
            if (child + 1 < heap.size() && heap.get(child + 1).precedes(heap.get(child))) {
                child++;
            }
            if (!heap.get(child).precedes(list)) {
                break;
            }
            place(heap.get(child), index);
            index = child;
        }
        if (index != list.heapIndex) {
            place(list, index);
        }
    }

    private void place(TimerList list, int index) {
        heap.set(index, list);
        list.heapIndex = index;
    }
}

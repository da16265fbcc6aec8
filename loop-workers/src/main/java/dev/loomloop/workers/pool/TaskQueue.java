package dev.loomloop.workers.pool;

import org.jspecify.annotations.Nullable;

/** Tasks in order, linked through themselves so that an abort removes one at once. Guarded by the dispatcher's monitor. */
final class TaskQueue {
    private @Nullable Task first;
    private @Nullable Task last;

    @Nullable
    Task first() {
        return first;
    }

    void add(Task task) {
        task.queue = this;
        task.previous = last;
        if (last == null) {
            first = task;
        } else {
            last.next = task;
        }
        last = task;
    }

    void remove(Task task) {
        if (task.previous == null) {
            first = task.next;
        } else {
            task.previous.next = task.next;
        }
        if (task.next == null) {
            last = task.previous;
        } else {
            task.next.previous = task.previous;
        }
        task.queue = null;
        task.previous = null;
        task.next = null;
    }
}

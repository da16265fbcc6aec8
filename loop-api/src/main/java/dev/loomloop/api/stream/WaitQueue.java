package dev.loomloop.api.stream;

import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Chain;
import dev.loomloop.api.spi.Wait;
import org.jspecify.annotations.Nullable;

/** Bodies that wait in order to give or get an item. An aborted one leaves in constant time. Owned by the loop. */
final class WaitQueue<T extends @Nullable Object> {
    private final String description;
    private final Chain<Entry<T>> entries = new Chain<>();

    /** @param description what a dump says the bodies wait for */
    WaitQueue(String description) {
        this.description = description;
    }

    /** One body's place. */
    static final class Entry<T extends @Nullable Object> extends Wait {
        private final WaitQueue<T> queue;
        private final Chain.Link<Entry<T>> link;
        private @Nullable T item;

        /** Whether the item has changed hands. If not, a grant means that it never will. */
        boolean passed;

        private Entry(AsyncBody body, WaitQueue<T> queue, @Nullable T item) {
            super(body);
            this.queue = queue;
            this.item = item;
            this.link = queue.entries.add(this);
        }

        @SuppressWarnings("NullAway") // Null only if T admits it.
        T item() {
            return item;
        }

        /** Takes a giver's item, and leaves it waiting. */
        T takeItem() {
            passed = true;
            return item();
        }

        /** Ends a getter's wait with the item. */
        void give(T given) {
            item = given;
            passed = true;
            grant();
        }

        /** Leaves the queue, if it is still there. */
        void unlink() {
            link.remove();
        }

        @Override
        protected void withdraw() {
            unlink();
        }

        @Override
        public String toString() {
            return queue.description;
        }
    }

    /** Adds the calling body, which must then await the entry. */
    Entry<T> add(AsyncBody body, @Nullable T item) {
        return new Entry<>(body, this, item);
    }

    /** Removes the one that has waited longest. It has not been aborted, so granting it at once cannot fail. */
    @Nullable
    Entry<T> poll() {
        Entry<T> entry = entries.first();
        if (entry != null) {
            entry.unlink();
        }
        return entry;
    }

    /** Ends every wait with no item passed. */
    void dismissAll() {
        for (Entry<T> entry = poll(); entry != null; entry = poll()) {
            entry.grant();
        }
    }
}

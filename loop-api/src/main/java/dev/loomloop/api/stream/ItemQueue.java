package dev.loomloop.api.stream;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A first-in, first-out queue that admits null. Its user guards it. */
final class ItemQueue<T extends @Nullable Object> {
    private static final Object NULL = new Object();

    private final ArrayDeque<Object> items = new ArrayDeque<>();

    void add(T item) {
        items.add(item == null ? NULL : item);
    }

    @SuppressWarnings({"unchecked", "NullAway", "ReferenceEquality"}) // Null only if T admits it.
    T remove() {
        Object item = items.remove();
        return item == NULL ? null : (T) item;
    }

    int size() {
        return items.size();
    }

    boolean isEmpty() {
        return items.isEmpty();
    }

    void clear() {
        items.clear();
    }
}

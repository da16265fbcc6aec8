package dev.loomloop.api.stream;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Items that are already there. Owned by its loop. */
final class IteratorStream<T extends @Nullable Object> extends AsyncStream<T> {
    private final Iterator<? extends T> items;

    IteratorStream(Iterator<? extends T> items) {
        this.items = items;
    }

    @Override
    protected boolean pull() {
        return items.hasNext() && item(items.next());
    }

    @Override
    boolean holdsSource() {
        return false;
    }

    @Override
    protected void release() {}
}

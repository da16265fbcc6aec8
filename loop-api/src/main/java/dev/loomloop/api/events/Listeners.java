package dev.loomloop.api.events;

import dev.loomloop.api.Handler;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Failures;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The listeners of one event of one emitter. Owned by the loop.
 *
 * <p>They are linked, so that adding and removing take constant time. The array that {@code emit} runs over is made
 * when first needed after a change and never altered, which makes it the snapshot that Node promises.
 */
final class Listeners<T extends @Nullable Object> {
    private static final int LONGEST_SEARCH = 32;

    final EventKey<T> key;
    private final EventEmitter emitter;
    private @Nullable Entry first;
    private @Nullable Entry last;
    private Entry @Nullable [] snapshot;
    private int size;
    boolean warned;

    /** Each handler's entries, in order. Made by the first {@code off} on a list that is too long to search. */
    private @Nullable IdentityHashMap<Handler<?>, LinkedHashSet<Entry>> byHandler;

    Listeners(EventEmitter emitter, EventKey<T> key) {
        this.emitter = emitter;
        this.key = key;
    }

    final class Entry implements Registration {
        private final Handler<? super T> handler;
        private final boolean once;
        private @Nullable Entry previous;
        private @Nullable Entry next;
        private boolean removed;
        private boolean fired;

        private Entry(Handler<? super T> handler, boolean once) {
            this.handler = handler;
            this.once = once;
        }

        private void call(T value) throws Exception {
            if (once) {
                if (fired) {
                    return;
                }
                fired = true;
                close();
            }
            handler.accept(value);
        }

        @Override
        public void close() {
            emitter.checkOwner();
            if (!removed) {
                removed = true;
                link(previous, next);
                previous = null;
                next = null;
                size--;
                if (byHandler != null) {
                    byHandler.computeIfPresent(handler, (_, same) -> same.remove(this) && same.isEmpty() ? null : same);
                }
                emitter.onRemoved(Listeners.this, handler);
            }
        }
    }

    int size() {
        return size;
    }

    Registration add(Handler<? super T> handler, boolean once, boolean atFront) {
        Entry entry = new Entry(handler, once);
        Entry after = atFront ? first : null;
        link(atFront ? null : last, entry);
        link(entry, after);
        size++;
        index(entry, atFront);
        return entry;
    }

    private void index(Entry entry, boolean atFront) {
        if (byHandler != null) {
            LinkedHashSet<Entry> same = byHandler.computeIfAbsent(entry.handler, _ -> new LinkedHashSet<>(2));
            if (atFront) {
                same.addFirst(entry);
            } else {
                same.addLast(entry);
            }
        }
    }

    private void link(@Nullable Entry before, @Nullable Entry after) {
        snapshot = null;
        if (before == null) {
            first = after;
        } else {
            before.next = after;
        }
        if (after == null) {
            last = before;
        } else {
            after.previous = before;
        }
    }

    /** Removes the last entry that has the handler. */
    @SuppressWarnings("ReferenceEquality") // Listeners are told apart by identity, as in Node.
    void remove(Handler<?> handler) {
        if (byHandler == null && size > LONGEST_SEARCH) {
            byHandler = new IdentityHashMap<>(size);
            for (Entry entry : snapshot()) {
                index(entry, false);
            }
        }
        if (byHandler != null) {
            LinkedHashSet<Entry> same = byHandler.get(handler);
            if (same != null) {
                same.getLast().close();
            }
            return;
        }
        for (Entry entry = last; entry != null; entry = entry.previous) {
            if (entry.handler == handler) {
                entry.close();
                return;
            }
        }
    }

    /** Last first, as in Node. */
    void removeAll() {
        Entry[] entries = snapshot();
        for (int i = entries.length - 1; i >= 0; i--) {
            entries[i].close();
        }
    }

    void emit(T value) {
        try {
            if (size == 1 && first != null) {
                first.call(value);
                return;
            }
            for (Entry entry : snapshot()) {
                entry.call(value);
            }
        } catch (Exception error) {
            throw Failures.rethrow(error);
        }
    }

    List<Handler<? super T>> handlers() {
        List<Handler<? super T>> handlers = new ArrayList<>(size);
        for (Entry entry = first; entry != null; entry = entry.next) {
            handlers.add(entry.handler);
        }
        return handlers;
    }

    @SuppressWarnings("unchecked")
    private Entry[] snapshot() {
        if (snapshot == null) {
            Entry[] entries = (Entry[]) new Listeners<?>.Entry[size];
            int index = 0;
            for (Entry entry = first; entry != null; entry = entry.next) {
                entries[index++] = entry;
            }
            snapshot = entries;
        }
        return snapshot;
    }
}

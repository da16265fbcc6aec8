package dev.loomloop.api.events;

import dev.loomloop.api.Handler;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Chain;
import dev.loomloop.api.spi.Failures;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The listeners of one event of one emitter. Owned by the loop.
 *
 * <p>Adding and removing take constant time. The list that {@code emit} runs over is made when first needed after a
 * change and never altered, which makes it the snapshot that Node promises.
 */
final class Listeners<T extends @Nullable Object> {
    private static final int LONGEST_SEARCH = 32;

    final EventKey<T> key;
    private final EventEmitter emitter;
    private final Chain<Entry> entries = new Chain<>();
    private @Nullable List<Entry> snapshot;
    boolean warned;

    /** Each handler's entries, in order. Made by the first {@code off} on a list that is too long to search. */
    private @Nullable IdentityHashMap<Handler<?>, Chain<Entry>> byHandler;

    Listeners(EventEmitter emitter, EventKey<T> key) {
        this.emitter = emitter;
        this.key = key;
    }

    private final class Entry implements Registration {
        private final Handler<? super T> handler;
        private final boolean once;
        private boolean fired;

        /** Null once it has been removed. */
        private Chain.@Nullable Link<Entry> link;

        private Chain.@Nullable Link<Entry> linkByHandler;

        Entry(Handler<? super T> handler, boolean once) {
            this.handler = handler;
            this.once = once;
        }

        Chain.Link<Entry> join(Chain<Entry> chain, boolean atFront) {
            return atFront ? chain.addFirst(this) : chain.add(this);
        }

        void index(boolean atFront) {
            if (byHandler != null) {
                linkByHandler = join(byHandler.computeIfAbsent(handler, _ -> new Chain<>()), atFront);
            }
        }

        void call(T value) throws Exception {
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
            if (link == null) {
                return;
            }
            link.remove();
            link = null;
            snapshot = null;
            if (byHandler != null && linkByHandler != null) {
                linkByHandler.remove();
                byHandler.computeIfPresent(handler, (_, same) -> same.isEmpty() ? null : same);
            }
            emitter.onRemoved(Listeners.this, handler);
        }
    }

    int size() {
        return entries.size();
    }

    Registration add(Handler<? super T> handler, boolean once, boolean atFront) {
        Entry entry = new Entry(handler, once);
        entry.link = entry.join(entries, atFront);
        entry.index(atFront);
        snapshot = null;
        return entry;
    }

    /** Removes the last entry that has the handler. */
    @SuppressWarnings("ReferenceEquality") // Listeners are told apart by identity, as in Node.
    void remove(Handler<?> handler) {
        if (byHandler == null && size() > LONGEST_SEARCH) {
            byHandler = new IdentityHashMap<>(size());
            snapshot().forEach(entry -> entry.index(false));
        }
        Chain<Entry> candidates = byHandler == null ? entries : byHandler.get(handler);
        Entry found = candidates == null ? null : candidates.findLast(entry -> entry.handler == handler);
        if (found != null) {
            found.close();
        }
    }

    /** Last first, as in Node. */
    void removeAll() {
        snapshot().reversed().forEach(Entry::close);
    }

    void emit(T value) {
        try {
            Entry only = size() == 1 ? entries.first() : null;
            if (only != null) {
                only.call(value);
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
        return snapshot().stream()
                .<Handler<? super T>>map(entry -> entry.handler)
                .toList();
    }

    private List<Entry> snapshot() {
        if (snapshot == null) {
            snapshot = entries.snapshot();
        }
        return snapshot;
    }
}

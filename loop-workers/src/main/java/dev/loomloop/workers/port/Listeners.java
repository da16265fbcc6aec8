package dev.loomloop.workers.port;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Action;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Chain;
import dev.loomloop.api.spi.Context;
import dev.loomloop.api.spi.Engine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The listeners for one event of a port or worker. Each runs in the context that added it, and what it throws is an
 * uncaught error that stops no other. Owned by the loop.
 */
public final class Listeners<T extends @Nullable Object> {
    private final class Entry implements Registration {
        final Handler<? super T> handler;
        final @Nullable Context context = Context.current();
        final Chain.Link<Entry> link = entries.add(this);

        Entry(Handler<? super T> handler) {
            this.handler = handler;
        }

        @Override
        public void close() {
            engine.checkCurrent("This listener");
            int before = entries.size();
            link.remove();
            snapshot = null;
            if (before == 1 && entries.isEmpty()) {
                onLastRemoved.run();
            }
        }
    }

    private final Engine engine;
    private final Runnable onLastRemoved;
    private final Chain<Entry> entries = new Chain<>();

    /** Dropped at each change and never altered, so an event goes to those that were there when it began. */
    private @Nullable List<Entry> snapshot;

    public Listeners(Engine engine) {
        this(engine, () -> {});
    }

    Listeners(Engine engine, Runnable onLastRemoved) {
        this.engine = engine;
        this.onLastRemoved = onLastRemoved;
    }

    public Registration add(Handler<? super T> handler) {
        snapshot = null;
        return new Entry(requireNonNull(handler, "listener"));
    }

    public Registration add(Action action) {
        requireNonNull(action, "listener");
        return add(_ -> action.run());
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public void clear() {
        snapshot().forEach(entry -> entry.link.remove());
        snapshot = null;
    }

    public void emit(T value) {
        call(snapshot(), value);
    }

    /** For an event that happens once. */
    public void emitOnce(T value) {
        List<Entry> all = snapshot();
        clear();
        call(all, value);
    }

    private List<Entry> snapshot() {
        if (snapshot == null) {
            snapshot = entries.snapshot();
        }
        return snapshot;
    }

    private void call(List<Entry> all, T value) {
        for (int i = 0; i < all.size(); i++) {
            Entry entry = all.get(i);
            try {
                if (entry.context == null) {
                    entry.handler.accept(value);
                } else {
                    Context.<@Nullable Void, Exception>call(entry.context, () -> {
                        entry.handler.accept(value);
                        return null;
                    });
                }
            } catch (Throwable error) {
                engine.uncaught(error);
            }
        }
    }
}

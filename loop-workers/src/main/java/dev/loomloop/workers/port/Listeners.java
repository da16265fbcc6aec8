package dev.loomloop.workers.port;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Action;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Context;
import dev.loomloop.api.spi.Engine;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The listeners for one event of a port or worker. Each runs in the context that added it, and what it throws is an
 * uncaught error that stops no other. Owned by the loop.
 */
public final class Listeners<T extends @Nullable Object> {
    private final class Entry implements Registration {
        final Handler<? super T> handler;
        final @Nullable Context context = Context.current();

        Entry(Handler<? super T> handler) {
            this.handler = handler;
        }

        @Override
        public void close() {
            engine.checkCurrent("This listener");
            entries = Arrays.stream(entries).filter(entry -> entry != this).toArray(Listeners::newArray);
            if (entries.length == 0) {
                onLastRemoved.run();
            }
        }
    }

    private final Engine engine;
    private final Runnable onLastRemoved;

    /** Replaced on each change, so an event goes to those that were there when it began. */
    private Entry[] entries = newArray(0);

    public Listeners(Engine engine) {
        this(engine, () -> {});
    }

    Listeners(Engine engine, Runnable onLastRemoved) {
        this.engine = engine;
        this.onLastRemoved = onLastRemoved;
    }

    @SuppressWarnings("unchecked")
    private static <T extends @Nullable Object> Listeners<T>.Entry[] newArray(int length) {
        return (Listeners<T>.Entry[]) new Listeners<?>.Entry[length];
    }

    public Registration add(Handler<? super T> handler) {
        Entry added = new Entry(requireNonNull(handler, "listener"));
        entries = Arrays.copyOf(entries, entries.length + 1);
        entries[entries.length - 1] = added;
        return added;
    }

    public Registration add(Action action) {
        requireNonNull(action, "listener");
        return add(_ -> action.run());
    }

    public boolean isEmpty() {
        return entries.length == 0;
    }

    public void clear() {
        entries = newArray(0);
    }

    public void emit(T value) {
        call(entries, value);
    }

    /** For an event that happens once. */
    public void emitOnce(T value) {
        Entry[] all = entries;
        clear();
        call(all, value);
    }

    private void call(Entry[] all, T value) {
        for (Entry entry : all) {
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

package dev.loomloop.core.engine;

import dev.loomloop.api.Registration;
import dev.loomloop.core.log.Log;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Those who must hear that the loop has ended, even if it is stuck. Safe from any thread. */
final class EndListeners {
    private final class Entry implements Registration {
        final Consumer<Throwable> listener;

        Entry(Consumer<Throwable> listener) {
            this.listener = listener;
        }

        @Override
        public void close() {
            entries.remove(this);
        }
    }

    private final Set<Entry> entries = ConcurrentHashMap.newKeySet();

    /** Set before the entries are read, and read after one is added, so that none is missed. */
    private volatile @Nullable Throwable error;

    Registration add(Consumer<Throwable> listener) {
        Entry entry = new Entry(listener);
        entries.add(entry);
        Throwable ended = error;
        if (ended != null) {
            tell(entry, ended);
        }
        return entry;
    }

    void tellAll(Throwable ended) {
        error = ended;
        entries.forEach(entry -> tell(entry, ended));
    }

    /** Whoever removes an entry calls it, so it is called once. */
    private void tell(Entry entry, Throwable ended) {
        if (entries.remove(entry)) {
            try {
                entry.listener.accept(ended);
            } catch (Throwable thrown) {
                Log.error("A listener for the end of a loop failed", thrown);
            }
        }
    }
}

package dev.loomloop.core.fiber;

import dev.loomloop.api.Action;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Failures;
import java.util.LinkedHashSet;
import org.jspecify.annotations.Nullable;

/** What a body must do when its code has ended. Owned by the loop. */
final class ExitActions {
    private final class Entry implements Registration {
        final Action action;

        Entry(Action action) {
            this.action = action;
        }

        @Override
        public void close() {
            entries.remove(this);
        }
    }

    private final LinkedHashSet<Entry> entries = new LinkedHashSet<>();

    Registration add(Action action) {
        Entry entry = new Entry(action);
        entries.add(entry);
        return entry;
    }

    /** Runs them on the body, newest first and shielded. Returns its error, with any of theirs. */
    @Nullable
    Throwable run(AsyncBody body, @Nullable Throwable error) {
        Throwable failure = error;
        while (!entries.isEmpty()) {
            try (var _ = body.enter(true)) {
                entries.removeLast().action.run();
            } catch (Throwable thrown) {
                failure = Failures.combine(failure, thrown);
            }
        }
        return failure;
    }
}

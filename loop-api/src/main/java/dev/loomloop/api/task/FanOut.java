package dev.loomloop.api.task;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Async;
import dev.loomloop.api.TaskScope;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.sync.AsyncSemaphore;
import dev.loomloop.api.sync.Permit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Forks a body for each item, as room becomes free. Owned by the loop. */
final class FanOut<T extends @Nullable Object> {
    /** Runs in the item's body. Closing the permit, then or later, makes room for another item. */
    @FunctionalInterface
    interface Work<T extends @Nullable Object> {
        void run(T item, Permit room) throws Exception;
    }

    private final Iterable<? extends T> items;
    private final AsyncSemaphore rooms;

    FanOut(Iterable<? extends T> items, int limit) {
        if (limit < 1) {
            throw new IllegalArgumentException("The limit must be at least 1: " + limit);
        }
        // Other bodies run meanwhile, and may change a collection.
        this.items = items instanceof Collection<? extends T> collection
                ? new ArrayList<T>(collection)
                : requireNonNull(items, "items");
        this.rooms = new AsyncSemaphore(limit);
    }

    void run(Work<T> work) {
        AsyncBody body = AsyncBody.current("Concurrently");
        try (var _ = items instanceof AsyncStream<?> stream ? stream : null) {
            Async.runScope(scope -> forkAll(body, scope, work));
        }
    }

    private void forkAll(AsyncBody body, TaskScope scope, Work<T> work) {
        Iterator<? extends T> iterator = items.iterator();
        // Asking a stream for an item takes it from its source, so that waits until there is room.
        boolean inMemory = items instanceof Collection;
        while (!inMemory || iterator.hasNext()) {
            Permit room = rooms.acquire();
            // A failure may have come between the grant and the resume.
            body.checkAbort();
            if (!iterator.hasNext()) {
                return;
            }
            T item = iterator.next();
            scope.fork(() -> work.run(item, room));
        }
    }
}

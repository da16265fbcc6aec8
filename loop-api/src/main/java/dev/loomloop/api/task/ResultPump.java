package dev.loomloop.api.task;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Async;
import dev.loomloop.api.Fn;
import dev.loomloop.api.Yielder;
import dev.loomloop.api.spi.Results;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.sync.Permit;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Runs a {@link FanOut} as a generator, whose items are the results. Owned by the loop. */
final class ResultPump<T extends @Nullable Object, R extends @Nullable Object> {
    /** One item's result, which takes up room until it is read. */
    private final class Slot {
        private final Permit room;
        private boolean ready;
        private @Nullable R value;

        Slot(Permit room) {
            this.room = room;
        }

        @SuppressWarnings("NullAway") // Null only if R admits it.
        R read() {
            room.close();
            return value;
        }
    }

    private final Fn<? super T, ? extends R> function;
    private final boolean ordered;

    /** Not yet emitted, in the reader's order: a slot joins when its item starts or, if unordered, when it is ready. */
    private final Queue<Slot> slots = new ArrayDeque<>();

    ResultPump(Fn<? super T, ? extends R> function, boolean ordered) {
        this.function = requireNonNull(function, "function");
        this.ordered = ordered;
    }

    /** There are never more slots than the limit, so an emit never waits. */
    AsyncStream<R> resultsOf(AsyncStream<? extends T> items, int limit) {
        FanOut<T> fanOut = new FanOut<>(items, limit);
        return AsyncStream.<Slot>generate(limit, out -> fanOut.run((item, room) -> apply(item, room, out)))
                .<R>map(Slot::read)
                .onClose(items);
    }

    private void apply(T item, Permit room, Yielder<Slot> out) throws Exception {
        Slot slot = new Slot(room);
        if (ordered) {
            slots.add(slot);
        }
        slot.value = Results.check(function.apply(item));
        slot.ready = true;
        if (!ordered) {
            slots.add(slot);
        }
        // Another item's failure must not keep a finished result from the reader.
        Async.shield(() -> {
            while (!slots.isEmpty() && slots.element().ready) {
                out.emit(slots.remove());
            }
        });
    }
}

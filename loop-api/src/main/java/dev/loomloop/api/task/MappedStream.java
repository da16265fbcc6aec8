package dev.loomloop.api.task;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Fn;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Results;
import dev.loomloop.api.spi.Wait;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.sync.Permit;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The results of a {@link FanOut} over a stream, which a body of its own, the pump, runs. Owned by the loop. */
final class MappedStream<T extends @Nullable Object, R extends @Nullable Object> extends AsyncStream<R> {
    private final class Slot {
        final Permit room;
        boolean ready;

        @Nullable
        R value;

        Slot(Permit room) {
            this.room = room;
        }
    }

    private final AsyncStream<? extends T> source;
    private final FanOut<T> fanOut;
    private final Fn<? super T, ? extends R> function;
    private final boolean ordered;

    /** In the reader's order: a slot joins when its item starts or, if unordered, when it is ready. */
    private final Queue<Slot> slots = new ArrayDeque<>();

    private @Nullable AsyncBody pump;
    private boolean pumpEnded;

    /** The pump's, until somebody has been told of it. */
    private @Nullable Throwable failure;

    private boolean released;
    private @Nullable Wait reader;
    private @Nullable Wait closer;

    MappedStream(AsyncStream<? extends T> source, int limit, Fn<? super T, ? extends R> function, boolean ordered) {
        this.source = source;
        this.fanOut = new FanOut<>(source, limit);
        this.function = requireNonNull(function, "function");
        this.ordered = ordered;
    }

    @Override
    @SuppressWarnings("NullAway") // Null only if R admits it.
    protected boolean pull() {
        if (pump == null) {
            startPump();
        }
        if (!hasResult() && !pumpEnded && !released) {
            reader = new Progress();
            reader.await();
        }
        if (released) {
            return false;
        }
        if (hasResult()) {
            Slot slot = slots.remove();
            slot.room.close();
            return item(slot.value);
        }
        throwFailure();
        return false;
    }

    private boolean hasResult() {
        Slot next = slots.peek();
        return next != null && next.ready;
    }

    private void startPump() {
        AsyncBody body = Engine.current()
                .newBody(Results.returningNull(() -> fanOut.run(this::apply)), (error, _) -> onPumpEnd(error));
        pump = body;
        try {
            body.start();
        } catch (RuntimeException | Error neverRan) {
            pump = null;
            throw neverRan;
        }
    }

    private void apply(T item, Permit room) throws Exception {
        Slot slot = new Slot(room);
        if (ordered) {
            slots.add(slot);
        }
        slot.value = Results.check(function.apply(item));
        slot.ready = true;
        if (!ordered) {
            slots.add(slot);
        }
        if (hasResult()) {
            wake(reader);
        }
    }

    private void onPumpEnd(@Nullable Throwable error) {
        pumpEnded = true;
        failure = error;
        wake(reader);
        wake(closer);
        if (released && closer == null && hasRealFailure()) {
            // A plain callback closed the stream, and could not wait to hear of it.
            Engine.current().uncaught(requireNonNull(error));
        }
    }

    @Override
    protected void release() {
        released = true;
        wake(reader);
        if (pump == null) {
            source.close();
            return;
        }
        if (!pumpEnded) {
            pump.abort(new AbortException("The stream was closed"));
            if (AsyncBody.currentOrNull() != null) {
                closer = new Progress();
                closer.await();
            }
        }
        slots.clear();
        if (hasRealFailure()) {
            throwFailure();
        }
    }

    private boolean hasRealFailure() {
        return failure != null && !Failures.isPlainAbort(failure);
    }

    private void throwFailure() {
        Throwable untold = failure;
        failure = null;
        if (untold != null) {
            throw Failures.rethrow(untold);
        }
    }

    private static void wake(@Nullable Wait wait) {
        if (wait != null) {
            wait.grant();
        }
    }

    private static final class Progress extends Wait {
        Progress() {
            super(AsyncBody.current("Reading a stream"));
        }

        @Override
        protected void withdraw() {}

        @Override
        public String toString() {
            return "the work of a mapped stream";
        }
    }
}

package dev.loomloop.api.events;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.stream.OverflowPolicy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How {@link EventEmitter#on(EventKey, EventStreamOptions)} buffers and ends. Immutable. */
public final class EventStreamOptions {
    private static final EventStreamOptions DEFAULTS =
            new EventStreamOptions(AsyncStream.DEFAULT_BUFFER, OverflowPolicy.FAIL, List.of(), null);

    final int capacity;
    final OverflowPolicy overflow;
    final List<EventKey<?>> endEvents;
    final @Nullable AbortSignal signal;

    private EventStreamOptions(
            int capacity, OverflowPolicy overflow, List<EventKey<?>> endEvents, @Nullable AbortSignal signal) {
        this.capacity = capacity;
        this.overflow = overflow;
        this.endEvents = endEvents;
        this.signal = signal;
    }

    /** {@link AsyncStream#DEFAULT_BUFFER}, {@link OverflowPolicy#FAIL}, no end event and no signal. */
    public static EventStreamOptions defaults() {
        return DEFAULTS;
    }

    /** A copy with another buffer. An emitter cannot wait, so {@link OverflowPolicy#BLOCK} acts as {@code FAIL}. */
    public EventStreamOptions buffer(int capacity, OverflowPolicy overflow) {
        return new EventStreamOptions(capacity, requireNonNull(overflow, "overflow"), endEvents, signal);
    }

    /** A copy whose stream ends at any of these events: Node's {@code close} option. */
    public EventStreamOptions until(EventKey<?>... endEvents) {
        return new EventStreamOptions(capacity, overflow, List.of(endEvents), signal);
    }

    /** A copy whose stream the signal ends with an {@link AbortException}. */
    public EventStreamOptions signal(AbortSignal signal) {
        return new EventStreamOptions(capacity, overflow, endEvents, requireNonNull(signal, "signal"));
    }
}

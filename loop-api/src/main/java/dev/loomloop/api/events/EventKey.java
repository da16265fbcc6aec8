package dev.loomloop.api.events;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Handler;
import org.jspecify.annotations.Nullable;

/**
 * Names an event and gives the type of its value. Keys are compared by identity, like JavaScript's symbols, so keep
 * each in a constant. Immutable, and shared by all emitters and loops.
 */
@SuppressWarnings("UnusedTypeParameter") // It types the emitter's methods.
public final class EventKey<T extends @Nullable Object> {
    /** Node's {@code 'error'}: with no listener, {@code emit} throws the error. */
    public static final EventKey<Throwable> ERROR = of("error");

    /** Hears each {@link #ERROR} first, without counting as its listener. */
    public static final EventKey<Throwable> ERROR_MONITOR = of("errorMonitor");

    /** Emitted just before a listener is added. */
    public static final EventKey<ListenerChange> NEW_LISTENER = of("newListener");

    /** Emitted just after a listener is removed. */
    public static final EventKey<ListenerChange> REMOVE_LISTENER = of("removeListener");

    /** The listener that comes or goes, and its event. */
    public record ListenerChange(EventKey<?> key, Handler<?> listener) {}

    private final String name;

    private EventKey(String name) {
        this.name = name;
    }

    /** A new key, unlike any other. The name is for messages. */
    public static <T extends @Nullable Object> EventKey<T> of(String name) {
        return new EventKey<>(requireNonNull(name, "name"));
    }

    /** Its name. */
    @Override
    public String toString() {
        return name;
    }
}

package dev.loomloop.api.events;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import dev.loomloop.api.events.EventKey.ListenerChange;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.stream.AsyncStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Node's {@code EventEmitter}, to extend or to hold. It belongs to the loop that made it, and every method throws
 * {@link IllegalStateException} on another thread. Listeners keep no loop alive.
 *
 * <p>Listeners run inside {@link #emit}, in order and in the context of its caller. Adding one returns a
 * {@link Registration} that removes it, since in Java two mentions of one method reference are different objects.
 */
public class EventEmitter {
    private static final int DEFAULT_MAX_LISTENERS = 10;

    private final Engine engine = Engine.current();

    /** Only events that have listeners. */
    private final Map<EventKey<?>, Listeners<?>> events = new LinkedHashMap<>(4);

    /** The last one found in the map: most emitters are busy with a single event. */
    private @Nullable Listeners<?> recent;

    /** Whether anybody may be listening for listeners. */
    private boolean watched;

    private int maxListeners = DEFAULT_MAX_LISTENERS;

    /** An emitter of the current loop. */
    public EventEmitter() {}

    /** Adds a listener after the others. One that is added twice runs twice. */
    public final <T extends @Nullable Object> Registration on(EventKey<T> key, Handler<? super T> listener) {
        return add(key, listener, false, false);
    }

    /** {@link #on(EventKey, EventStreamOptions)} with the default options. */
    public final <T extends @Nullable Object> AsyncStream<T> on(EventKey<T> key) {
        return on(key, EventStreamOptions.defaults());
    }

    /**
     * Node's {@code events.on}: the event's values from now on. An {@link EventKey#ERROR}, an abort of the options'
     * signal or their end event comes after the values that are already buffered, and removes the listeners.
     *
     * @throws AbortException if the signal has already aborted
     */
    public final <T extends @Nullable Object> AsyncStream<T> on(EventKey<T> key, EventStreamOptions options) {
        checkOwner();
        return Subscription.stream(this, requireNonNull(key, "key"), requireNonNull(options, "options"));
    }

    /** Adds a listener that is removed just before it first runs. */
    public final <T extends @Nullable Object> Registration once(EventKey<T> key, Handler<? super T> listener) {
        return add(key, listener, true, false);
    }

    /**
     * Node's {@code events.once}: the event's next value, or the {@link EventKey#ERROR} that comes first. The listeners
     * stay until then even if all who wait are aborted; those of {@link #waitFor} do not.
     */
    public final <T extends @Nullable Object> Promise<T> once(EventKey<T> key) {
        checkOwner();
        return Subscription.once(this, requireNonNull(key, "key"), null);
    }

    /** {@link #once(EventKey)} that the signal rejects with an {@link AbortException}, removing the listeners. */
    public final <T extends @Nullable Object> Promise<T> once(EventKey<T> key, AbortSignal signal) {
        checkOwner();
        return Subscription.once(this, requireNonNull(key, "key"), requireNonNull(signal, "signal"));
    }

    /**
     * Waits on the calling body for the event's next value, or throws the {@link EventKey#ERROR} that comes first. An
     * abort removes the listeners.
     */
    public final <T extends @Nullable Object> T waitFor(EventKey<T> key) {
        checkOwner();
        return Subscription.waitFor(this, requireNonNull(key, "key"));
    }

    /** Adds a listener before the others. */
    public final <T extends @Nullable Object> Registration prependListener(
            EventKey<T> key, Handler<? super T> listener) {
        return add(key, listener, false, true);
    }

    /** Adds a listener before the others, which is removed just before it first runs. */
    public final <T extends @Nullable Object> Registration prependOnceListener(
            EventKey<T> key, Handler<? super T> listener) {
        return add(key, listener, true, true);
    }

    /** Removes the listener; if it was added several times, the one that would run last. */
    public final <T extends @Nullable Object> void off(EventKey<T> key, Handler<? super T> listener) {
        requireNonNull(listener, "listener");
        Listeners<T> listeners = find(key);
        if (listeners != null) {
            listeners.remove(listener);
        }
    }

    /** Removes the event's listeners, last first. */
    public final void removeAllListeners(EventKey<?> key) {
        Listeners<?> listeners = find(key);
        if (listeners != null) {
            listeners.removeAll();
        }
    }

    /** Removes every listener, those of {@link EventKey#REMOVE_LISTENER} last. */
    public final void removeAllListeners() {
        for (EventKey<?> key : eventNames()) {
            if (key != EventKey.REMOVE_LISTENER) {
                removeAllListeners(key);
            }
        }
        removeAllListeners(EventKey.REMOVE_LISTENER);
        // As in Node, those that were added meanwhile go unannounced.
        watched = false;
        eventNames().forEach(this::removeAllListeners);
    }

    /**
     * Calls the listeners that the event has at this moment: one removed meanwhile still runs, and one added does not.
     * What a listener throws, checked or not, comes out of this call and skips the rest. So does the error of an
     * {@link EventKey#ERROR} that has no listener.
     *
     * @return whether there were listeners
     */
    public final <T extends @Nullable Object> boolean emit(EventKey<T> key, T value) {
        if (key != EventKey.ERROR) {
            return deliver(key, value);
        }
        Throwable error = (Throwable) requireNonNull(value, "error");
        deliver(EventKey.ERROR_MONITOR, error);
        if (!deliver(key, value)) {
            throw Failures.rethrow(error);
        }
        return true;
    }

    /** {@link #emit(EventKey, Object)} for an event with no value. */
    public final boolean emit(EventKey<@Nullable Void> key) {
        return this.<@Nullable Void>deliver(key, null);
    }

    /** How many listeners the event has. */
    public final int listenerCount(EventKey<?> key) {
        Listeners<?> listeners = find(key);
        return listeners == null ? 0 : listeners.size();
    }

    /** A copy of the event's listeners, in the order they run. */
    public final <T extends @Nullable Object> List<Handler<? super T>> listeners(EventKey<T> key) {
        Listeners<T> listeners = find(key);
        return listeners == null ? List.of() : listeners.handlers();
    }

    /** The events that have listeners, in the order they got them. */
    public final List<EventKey<?>> eventNames() {
        checkOwner();
        return List.copyOf(events.keySet());
    }

    /** How many listeners one event may have before a possible leak is logged: 10 at first, and 0 for no limit. */
    public final int getMaxListeners() {
        checkOwner();
        return maxListeners;
    }

    /** Changes {@link #getMaxListeners}. */
    public final void setMaxListeners(int limit) {
        checkOwner();
        if (limit < 0) {
            throw new IllegalArgumentException("The limit must not be negative: " + limit);
        }
        maxListeners = limit;
    }

    final void checkOwner() {
        engine.checkCurrent("This emitter");
    }

    private <T extends @Nullable Object> boolean deliver(EventKey<T> key, T value) {
        Listeners<T> listeners = find(key);
        if (listeners == null) {
            return false;
        }
        listeners.emit(value);
        return true;
    }

    @SuppressWarnings("unchecked") // Each list is stored under its own key.
    private <T extends @Nullable Object> @Nullable Listeners<T> find(EventKey<T> key) {
        checkOwner();
        Listeners<?> found = recent;
        if (found == null || found.key != key) {
            found = events.get(requireNonNull(key, "key"));
            if (found != null) {
                recent = found;
            }
        }
        return (Listeners<T>) found;
    }

    private <T extends @Nullable Object> Registration add(
            EventKey<T> key, Handler<? super T> listener, boolean once, boolean atFront) {
        requireNonNull(listener, "listener");
        if (watched) {
            deliver(EventKey.NEW_LISTENER, new ListenerChange(requireNonNull(key, "key"), listener));
        }
        Listeners<T> listeners = find(key);
        if (listeners == null) {
            listeners = new Listeners<>(this, key);
            events.put(key, listeners);
            watched |= key == EventKey.NEW_LISTENER || key == EventKey.REMOVE_LISTENER;
        }
        Registration added = listeners.add(listener, once, atFront);
        if (maxListeners > 0 && listeners.size() > maxListeners && !listeners.warned) {
            listeners.warned = true;
            engine.warn(
                    "Possible listener leak: " + listeners.size() + " '" + key + "' listeners on "
                            + getClass().getName() + ". If that is intended, raise the limit with setMaxListeners.",
                    new Throwable("The latest was added here"));
        }
        return added;
    }

    final void onRemoved(Listeners<?> listeners, Handler<?> listener) {
        if (listeners.size() <= 1) {
            listeners.warned = false;
        }
        if (listeners.size() == 0) {
            events.remove(listeners.key);
            recent = null;
        }
        if (watched) {
            deliver(EventKey.REMOVE_LISTENER, new ListenerChange(listeners.key, listener));
        }
    }
}

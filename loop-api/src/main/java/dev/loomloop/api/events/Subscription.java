package dev.loomloop.api.events;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Callback;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.DirectStyle;
import dev.loomloop.api.stream.AsyncStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The listeners behind one promise or stream of an event, which all go together. Owned by the loop. */
final class Subscription implements Registration {
    private final List<Registration> listeners = new ArrayList<>(2);

    private Subscription() {}

    static <T extends @Nullable Object> Promise<T> once(
            EventEmitter emitter, EventKey<T> key, @Nullable AbortSignal signal) {
        Throwable reason = signal == null ? null : signal.reason();
        if (reason != null) {
            return Promise.reject(new AbortException(reason));
        }
        // Node's is an async function that returns a promise. Following one takes the same microtasks.
        Deferred<T> result = Promise.withResolvers();
        result.follow(next(emitter, key, signal));
        return result.promise();
    }

    static <T extends @Nullable Object> T waitFor(EventEmitter emitter, EventKey<T> key) {
        return DirectStyle.await("waitFor", signal -> next(emitter, key, signal));
    }

    private static <T extends @Nullable Object> Promise<T> next(
            EventEmitter emitter, EventKey<T> key, @Nullable AbortSignal signal) {
        Deferred<T> next = Promise.withResolvers();
        Callback<T> settle = next.asCallback();
        Subscription subscription = new Subscription();
        subscription.listeners.add(emitter.once(key, value -> {
            subscription.close();
            settle.done(null, value);
        }));
        Consumer<Throwable> fail = error -> {
            subscription.close();
            next.reject(error);
        };
        if (key != EventKey.ERROR) {
            subscription.listeners.add(emitter.once(EventKey.ERROR, fail::accept));
        }
        subscription.onAbort(signal, fail);
        return next.promise();
    }

    static <T extends @Nullable Object> AsyncStream<T> stream(
            EventEmitter emitter, EventKey<T> key, EventStreamOptions options) {
        if (options.signal != null) {
            options.signal.throwIfAborted();
        }
        return AsyncStream.<T>fromListener(options.capacity, options.overflow, sink -> {
            sink.unref();
            Subscription subscription = new Subscription();
            subscription.listeners.add(emitter.on(key, sink::push));
            if (key != EventKey.ERROR) {
                subscription.listeners.add(emitter.on(EventKey.ERROR, sink::fail));
            }
            subscription.onAbort(options.signal, sink::fail);
            for (EventKey<?> end : options.endEvents) {
                subscription.listeners.add(emitter.on(end, _ -> sink.end()));
            }
            // Node removes a stream's listeners last first.
            return () -> subscription.listeners.reversed().forEach(Registration::close);
        });
    }

    private void onAbort(@Nullable AbortSignal signal, Consumer<Throwable> listener) {
        if (signal != null) {
            listeners.add(signal.onAbort(reason -> listener.accept(new AbortException(reason))));
        }
    }

    @Override
    public void close() {
        for (Registration listener : listeners) {
            listener.close();
        }
    }
}

package dev.loomloop.api.sync;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Body;
import dev.loomloop.api.Callback;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Chain;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Wait;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Lets the callers of one key share one load. It is no cache: a key is forgotten as soon as its load settles.
 *
 * <p>It can be made on any thread, and belongs to the first loop that uses it; on another thread every method throws
 * {@link IllegalStateException}.
 */
public final class SingleFlight<K, V extends @Nullable Object> {
    private final LoopBinding loop = new LoopBinding("This SingleFlight");
    private final Map<K, Flight> flights = new HashMap<>();

    /** One with no load in flight. */
    public SingleFlight() {}

    /**
     * Waits for the key's load, and returns its value or throws its exception. If there is none, this starts one as a
     * body of its own, in the caller's context.
     *
     * <p>An aborted caller leaves the load to the others. The last to leave aborts it, and waits for it to unwind;
     * callers who come meanwhile start a new one.
     *
     * @throws IllegalStateException if a load asks for its own key
     */
    public <X extends Exception> V get(K key, Body<? extends V, X> load) throws X {
        requireNonNull(key, "key");
        requireNonNull(load, "load");
        AsyncBody caller = AsyncBody.current("SingleFlight.get");
        loop.check();
        caller.checkAbort();
        Flight flight = flights.get(key);
        if (flight == null) {
            return new Flight(caller, key, load::call).lead(caller);
        }
        if (flight.load.equals(caller)) {
            throw new IllegalStateException("The load of " + key + " asks for its own key, so it could never finish");
        }
        return flight.await(flight.join(caller));
    }

    /** How many keys are being loaded. */
    public int inFlight() {
        loop.check();
        return flights.size();
    }

    private final class Flight implements Callback<V> {
        private final K key;
        private final AsyncBody load;
        private final Chain<Caller> callers = new Chain<>();

        /** The caller whose leaving aborted the load. */
        private @Nullable Caller last;

        private boolean settled;
        private @Nullable Throwable error;
        private @Nullable V value;

        Flight(AsyncBody starter, K key, Callable<V> code) {
            this.key = key;
            this.load = starter.engine().newBody(code, this);
        }

        /** The key is in the map before the load starts, because it may settle at once. */
        V lead(AsyncBody body) {
            Caller first = join(body);
            flights.put(key, this);
            try {
                load.start();
            } catch (RuntimeException | Error neverRan) {
                flights.remove(key);
                throw neverRan;
            }
            return await(first);
        }

        Caller join(AsyncBody body) {
            return new Caller(body);
        }

        @SuppressWarnings("NullAway") // Null only if V admits it.
        V await(Caller caller) {
            try {
                caller.await();
            } catch (AbortException aborted) {
                if (caller != last) {
                    throw aborted;
                }
                awaitUnwinding(caller.body, aborted);
            }
            if (error != null) {
                throw Failures.rethrow(error);
            }
            return value;
        }

        /** Returns if the load had a value after all, which an abort must not lose. */
        private void awaitUnwinding(AsyncBody body, AbortException aborted) {
            if (!settled) {
                try (var _ = body.enter(true)) {
                    join(body).await();
                }
            }
            if (error != null) {
                Failures.beyondAbort(error).forEach(aborted::addSuppressed);
                throw aborted;
            }
        }

        @Override
        public void done(@Nullable Throwable failure, @Nullable V result) {
            flights.remove(key, this);
            settled = true;
            error = failure;
            value = result;
            callers.snapshot().forEach(Caller::grant);
        }

        private final class Caller extends Wait {
            final AsyncBody body;
            private final Chain.Link<Caller> link = callers.add(this);

            Caller(AsyncBody body) {
                super(body);
                this.body = body;
            }

            @Override
            protected void withdraw() {
                link.remove();
                if (callers.isEmpty()) {
                    last = this;
                    flights.remove(key, Flight.this);
                    load.abort(new AbortException("Nobody waits for this load any more"));
                }
            }

            @Override
            public String toString() {
                return "a shared load";
            }
        }
    }
}

package dev.loomloop.api;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.AbortRegion;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Results;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Direct-style waits on the calling body. */
final class Waits {
    private Waits() {}

    static Promise<@Nullable Void> delay(long millis, AbortSignal signal) {
        Throwable reason = requireNonNull(signal, "signal").reason();
        if (reason != null) {
            return Promise.reject(new AbortException(reason));
        }
        Deferred<@Nullable Void> deferred = Promise.withResolvers();
        AtomicReference<Registration> listener = new AtomicReference<>();
        Handle timer = Async.setTimeout(
                () -> {
                    requireNonNull(listener.get()).close();
                    deferred.resolve(null);
                },
                millis);
        listener.set(signal.onAbort(cause -> {
            timer.cancel();
            deferred.reject(new AbortException(cause));
        }));
        return deferred.promise();
    }

    static <T extends @Nullable Object, X extends Exception> T withTimeout(Duration limit, Body<T, X> block) throws X {
        requireNonNull(block, "block");
        long millis = Durations.ceilMillis(limit);
        AsyncBody body = AsyncBody.current("withTimeout");
        AbortRegion region = body.enter(false);
        try (region;
                var _ = body.engine().timer(() -> region.abort(new DeadlineException(limit)), millis, false)) {
            return Results.check(block.call());
        } catch (AbortException aborted) {
            if (region.causedAbort(aborted)) {
                // A new one, whose trace shows where the block was waiting.
                DeadlineException deadline = new DeadlineException(limit);
                deadline.setStackTrace(aborted.getStackTrace());
                Failures.beyondAbort(aborted).forEach(deadline::addSuppressed);
                throw deadline;
            }
            throw aborted;
        }
    }

    static <T extends @Nullable Object, X extends Exception> T withSignal(AbortSignal signal, Body<T, X> block)
            throws X {
        requireNonNull(block, "block");
        AsyncBody body = AsyncBody.current("withSignal");
        body.checkAbort();
        requireNonNull(signal, "signal").throwIfAborted();
        try (AbortRegion region = body.enter(false);
                var _ = signal.onAbort(region::abort)) {
            return Results.check(block.call());
        }
    }

    static <T extends @Nullable Object, X extends Exception> T shield(Body<T, X> block) throws X {
        requireNonNull(block, "block");
        try (var _ = AsyncBody.current("shield").enter(true)) {
            return Results.check(block.call());
        }
    }
}

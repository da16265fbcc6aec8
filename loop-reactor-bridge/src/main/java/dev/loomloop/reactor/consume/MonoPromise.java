package dev.loomloop.reactor.consume;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.reactor.context.SubscriberContext;
import dev.loomloop.reactor.flow.WeakEndListener;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Settles a promise from a Mono. Owned by the loop. */
public final class MonoPromise<T> {
    private final Deferred<@Nullable T> deferred = Deferred.<@Nullable T>external("Mono");
    private final MonoReceiver<T> receiver =
            new MonoReceiver<>(Engine.current(), SubscriberContext.forUpstream(), _ -> onOutcome());

    private boolean settled;
    private @Nullable Registration endListener;
    private @Nullable Registration abortListener;

    private MonoPromise() {}

    public static <T> Promise<@Nullable T> subscribe(Mono<T> mono, @Nullable AbortSignal signal) {
        MonoPromise<T> link = new MonoPromise<>();
        Throwable reason = signal == null ? null : signal.reason();
        if (reason != null) {
            link.abort(reason);
        } else {
            link.start(mono, signal);
        }
        return link.deferred.promise();
    }

    private void start(Mono<T> mono, @Nullable AbortSignal signal) {
        try {
            mono.subscribe(receiver);
        } catch (Throwable error) {
            if (settled) {
                throw error;
            }
            fail(error);
        }
        if (!settled) {
            endListener = new WeakEndListener<>(receiver.engine, receiver, Receiver::cancel);
            abortListener = signal == null ? null : signal.onAbort(this::abort);
        }
    }

    private void onOutcome() {
        Throwable failure = receiver.takeFailure();
        if (failure == null) {
            settle(null, receiver.value());
        } else {
            fail(failure);
        }
    }

    private void abort(Throwable reason) {
        fail(new AbortException(reason));
    }

    private void fail(Throwable error) {
        receiver.cancel();
        settle(error, null);
    }

    private void settle(@Nullable Throwable error, @Nullable T value) {
        settled = true;
        try (var _ = endListener;
                var _ = abortListener) {
            deferred.asCallback().done(error, value);
        }
    }
}

package dev.loomloop.reactor.consume;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.AwaitFrames;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Wait;
import dev.loomloop.reactor.context.SubscriberContext;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

/** A body's wait for one Mono or several. Owned by the loop. */
public final class MonoWait extends Wait implements MonoReceiver.Owner {
    private final MonoReceiver<?>[] receivers;
    private int pending;
    private @Nullable Throwable failure;

    private MonoWait(AsyncBody body, int count) {
        super(body);
        receivers = new MonoReceiver<?>[count];
        pending = count;
        Context context = SubscriberContext.forUpstream();
        for (int i = 0; i < count; i++) {
            receivers[i] = new MonoReceiver<>(body.engine(), context, this);
        }
    }

    /** Returns when all have completed, or throws the first failure. */
    public static MonoWait await(String operation, Mono<?>... monos) {
        for (Mono<?> mono : monos) {
            requireNonNull(mono, "mono");
        }
        AsyncBody body = AsyncBody.current(operation);
        body.checkAbort();
        MonoWait wait = new MonoWait(body, monos.length);
        try {
            wait.subscribe(monos);
            wait.giveWay(body);
        } catch (Throwable error) {
            wait.withdraw();
            throw error;
        }
        if (wait.failure != null) {
            AwaitFrames.addTo(wait.failure);
            throw Failures.rethrow(wait.failure);
        }
        return wait;
    }

    @SuppressWarnings("unchecked")
    private void subscribe(Mono<?>[] monos) {
        for (int i = 0; i < monos.length && failure == null; i++) {
            monos[i].subscribe((MonoReceiver<Object>) receivers[i]);
        }
    }

    /** Like {@code await}, it resumes as a microtask even if there was nothing to wait for. */
    private void giveWay(AsyncBody body) {
        if (pending == 0 || failure != null) {
            body.giveWay();
            return;
        }
        Engine engine = body.engine();
        try (var _ = engine.hold("Mono");
                var _ = engine.onEnd(_ -> withdraw())) {
            await();
        }
    }

    @Override
    public void onOutcome(MonoReceiver<?> receiver) {
        if (failure != null || isWithdrawn()) {
            // Cancelling one Mono has ended another, whose turn to be cancelled is coming.
            return;
        }
        failure = receiver.takeFailure();
        if (failure != null) {
            grant();
            withdraw();
        } else if (--pending == 0) {
            grant();
        }
    }

    /** The value of the Mono at that place, whose type the caller knows. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T> @Nullable T value(int index) {
        return (T) receivers[index].value();
    }

    /** Safe from any thread. */
    @Override
    protected void withdraw() {
        for (MonoReceiver<?> receiver : receivers) {
            receiver.cancel();
        }
    }

    @Override
    public String toString() {
        return receivers.length == 1 ? "a Mono" : pending + " of " + receivers.length + " Monos";
    }
}

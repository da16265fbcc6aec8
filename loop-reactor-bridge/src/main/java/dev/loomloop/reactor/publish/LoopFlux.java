package dev.loomloop.reactor.publish;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Handler;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Yielder;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.stream.AsyncStream;
import java.util.Iterator;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Flux;

/** The Fluxes whose source is on a loop. */
public final class LoopFlux<T> extends Flux<T> {
    private final Engine engine;
    private final Handler<? super FluxSubscription<T>> producer;

    private LoopFlux(Loop loop, Handler<? super FluxSubscription<T>> producer) {
        this.engine = loop.engine();
        this.producer = producer;
    }

    public static <T> Flux<T> ofBody(Loop loop, Handler<Yielder<T>> body) {
        return onAssembly(new LoopFlux<T>(loop, body));
    }

    public static <T> Flux<T> ofOpened(Loop loop, Callable<? extends AsyncStream<? extends T>> open) {
        return onAssembly(new LoopFlux<T>(loop, out -> {
            try (AsyncStream<? extends T> stream = requireNonNull(open.call(), "The opened stream is null")) {
                // Demand comes first: an item taken from a channel for nobody would be lost to its other readers.
                Iterator<? extends T> items = stream.iterator();
                for (out.awaitDemand(); items.hasNext(); out.awaitDemand()) {
                    out.emit(items.next());
                }
            }
        }));
    }

    public static <T> Flux<T> ofStream(AsyncStream<? extends T> stream) {
        AtomicReference<@Nullable AsyncStream<? extends T>> unclaimed = new AtomicReference<>(stream);
        return Flux.defer(() -> {
            AsyncStream<? extends T> claimed = unclaimed.getAndSet(null);
            return claimed != null
                    ? LoopFlux.<T>ofClaimed(claimed)
                    : Flux.error(new IllegalStateException("A stream is read once, and this Flux already has a"
                            + " subscriber. Write toFlux(loop, () -> open()) to open one for each."));
        });
    }

    /** A subscription that ends before its body starts must still free the source. */
    private static <T> Flux<T> ofClaimed(AsyncStream<? extends T> stream) {
        AtomicBoolean reading = new AtomicBoolean();
        return LoopFlux.<T>ofOpened(stream.loop(), () -> {
                    reading.set(true);
                    return stream;
                })
                .doFinally(_ -> stream.loop().engine().runOnLoop(() -> {
                    if (!reading.get()) {
                        stream.close();
                    }
                }));
    }

    @Override
    public void subscribe(CoreSubscriber<? super T> subscriber) {
        new FluxSubscription<T>(engine, subscriber, producer).submit();
    }
}

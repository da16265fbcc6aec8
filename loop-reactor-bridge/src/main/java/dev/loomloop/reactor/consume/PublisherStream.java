package dev.loomloop.reactor.consume;

import dev.loomloop.api.Handle;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.reactor.context.SubscriberContext;
import dev.loomloop.reactor.flow.Pacer;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;

/** A publisher as a stream, subscribed from the first read until the stream closes. Owned by the loop. */
public final class PublisherStream<T> extends AsyncStream<T> {
    /** The queue is allocated whole. */
    private static final int MAX_PREFETCH = 1 << 20;

    private final Publisher<? extends T> publisher;
    private final int prefetch;
    private final Pacer pacer = new Pacer();

    private int untilPace = Pacer.FIRST_STRIDE;
    private @Nullable PrefetchReceiver<T> receiver;
    private @Nullable Handle hold;
    private @Nullable Registration endListener;

    public PublisherStream(Publisher<? extends T> publisher, int prefetch) {
        if (prefetch < 1 || prefetch > MAX_PREFETCH) {
            throw new IllegalArgumentException("The prefetch must be from 1 to " + MAX_PREFETCH + ": " + prefetch);
        }
        this.publisher = publisher;
        this.prefetch = prefetch;
    }

    @Override
    protected boolean pull() {
        PrefetchReceiver<T> items = receiver == null ? subscribe() : receiver;
        if (--untilPace < 0) {
            untilPace = pacer.pace() - 1;
        }
        T next = items.take();
        return next != null && item(next);
    }

    private PrefetchReceiver<T> subscribe() {
        Engine engine = loop().engine();
        PrefetchReceiver<T> items = new PrefetchReceiver<>(engine, SubscriberContext.forUpstream(), prefetch);
        receiver = items;
        hold = engine.hold("Publisher");
        endListener = engine.onEnd(_ -> items.cancel());
        publisher.subscribe(items);
        return items;
    }

    @Override
    protected void release() {
        try (var _ = hold;
                var _ = endListener) {
            if (receiver != null) {
                receiver.cancel();
                receiver.wakeReader();
            }
        }
    }
}

package dev.loomloop.reactor.publish;

import dev.loomloop.api.Loop;
import dev.loomloop.api.Promise;
import dev.loomloop.api.spi.Engine;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Mono;

/** The Monos whose source is on a loop. */
public final class LoopMono<T> extends Mono<T> {
    private final Consumer<CoreSubscriber<? super T>> source;

    private LoopMono(Consumer<CoreSubscriber<? super T>> source) {
        this.source = source;
    }

    public static <T> Mono<T> ofBody(Loop loop, Callable<? extends @Nullable T> code) {
        Engine engine = loop.engine();
        return onAssembly(new LoopMono<T>(subscriber -> new OfBody<T>(engine, subscriber, code).submit()));
    }

    public static <T> Mono<T> ofPromise(Promise<? extends @Nullable T> promise) {
        return onAssembly(new LoopMono<T>(subscriber -> PromiseSubscription.subscribe(promise, subscriber)));
    }

    @Override
    public void subscribe(CoreSubscriber<? super T> subscriber) {
        source.accept(subscriber);
    }

    private static final class OfBody<T> extends MonoSubscription<T> {
        private final OwnedBody<@Nullable T> body;

        OfBody(Engine engine, CoreSubscriber<? super T> subscriber, Callable<? extends @Nullable T> code) {
            super(engine, subscriber);
            body = new OwnedBody<@Nullable T>(engine, context, code::call);
        }

        @Override
        void onStart() {
            body.start(this);
        }

        @Override
        void onCancel() {
            body.abort();
        }
    }
}

package dev.loomloop.benchmarks.reactor;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.reactor.ReactorBridge.awaitAll;
import static dev.loomloop.reactor.ReactorBridge.awaitMono;
import static dev.loomloop.reactor.ReactorBridge.flux;
import static dev.loomloop.reactor.ReactorBridge.mono;
import static dev.loomloop.reactor.ReactorBridge.scheduler;
import static dev.loomloop.reactor.ReactorBridge.toMono;
import static dev.loomloop.reactor.ReactorBridge.toStream;
import static java.util.Collections.nCopies;

import dev.loomloop.api.Loop;
import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.structure.Scaling;
import dev.loomloop.benchmarks.structure.Sized;
import dev.loomloop.core.EventLoop;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;

/** Whatever the bridge can have many of at once. Each shape runs in a body, and returns how many it saw end. */
final class Crowds {
    private static final Duration HOUR = Duration.ofHours(1);

    private Crowds() {}

    static Probe probe() {
        return new Scaling()
                .add(
                        "awaited Monos",
                        size -> awaitAll(nCopies(size, mono(Loop.current(), () -> 1)))
                                .size())
                .add("cancelled views of a promise", Crowds::cancelledViews)
                .add("emitters that wait for demand", Crowds::emitters)
                .add("timers of one worker", Crowds::timersOfOneWorker)
                .add(
                        "waiting bodies at close",
                        size -> atClose(size, loop -> mono(loop, () -> awaitMono(Mono.never()))))
                .add("timers at close", size -> atClose(size, loop -> Mono.delay(HOUR, scheduler(loop))))
                .probe("reactor-growth");
    }

    /** The newest leaves first, which is the worst order for a list that is searched. */
    private static int cancelledViews(int size) {
        AtomicInteger cancelled = new AtomicInteger();
        Mono<Object> view = toMono(Promise.withResolvers().promise()).doOnCancel(cancelled::incrementAndGet);
        List<Disposable> subscriptions =
                Stream.generate(view::subscribe).limit(size).toList();
        subscriptions.reversed().forEach(Disposable::dispose);
        return cancelled.get();
    }

    private static int emitters(int size) {
        Flux<Integer> shared = flux(
                Loop.current(),
                out -> Sized.bodies(size, () -> {
                    out.emit(1);
                    return 1;
                }));
        return Sized.sum(toStream(shared, 1));
    }

    private static int timersOfOneWorker(int size) {
        Scheduler scheduler = scheduler(Loop.current());
        AtomicInteger delayed = new AtomicInteger();
        Disposable sequence = Flux.range(0, size)
                .doOnNext(_ -> delayed.incrementAndGet())
                .delaySequence(HOUR, scheduler)
                .subscribe();
        await(immediate());
        sequence.dispose();
        // It completes only when no timer is left.
        awaitMono(scheduler.disposeGracefully());
        return delayed.get();
    }

    private static int atClose(int size, Function<Loop, Mono<?>> pending) {
        return blocking(() -> {
            AtomicInteger failed = new AtomicInteger();
            try (EventLoop loop = EventLoop.start()) {
                Mono<?> each = pending.apply(loop);
                for (int i = 0; i < size; i++) {
                    each.subscribe(_ -> {}, _ -> failed.incrementAndGet());
                }
                loop.submit(() -> 0).join();
            }
            return failed.get();
        });
    }
}

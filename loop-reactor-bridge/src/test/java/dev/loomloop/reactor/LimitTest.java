package dev.loomloop.reactor;

import static dev.loomloop.reactor.ReactorBridge.flux;
import static dev.loomloop.reactor.ReactorBridge.mono;
import static dev.loomloop.reactor.ReactorBridge.scheduler;
import static dev.loomloop.reactor.ReactorBridge.toFlux;
import static dev.loomloop.reactor.ReactorBridge.toMono;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.Promise;
import dev.loomloop.api.stream.AsyncChannel;
import dev.loomloop.core.EventLoop;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.reactivestreams.Publisher;
import org.reactivestreams.Subscription;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;

/** Whatever another thread does through the bridge, the loop's queue keeps to its limit. */
class LimitTest extends BridgeFixture {
    private static final int LIMIT = 8;

    private final EventLoop small = EventLoop.builder().queueLimit(LIMIT).start();
    private final Scheduler scheduler = scheduler(small);
    private final CompletableFuture<Void> released = new CompletableFuture<>();

    @AfterEach
    void release() {
        released.complete(null);
        small.close();
    }

    private void holdLoop() {
        var held = new CompletableFuture<Void>();
        small.execute(() -> {
            held.complete(null);
            released.join();
        });
        held.join();
    }

    /** Returns how much room there was. */
    private int fill() {
        int accepted = 0;
        while (catchThrowable(() -> small.execute(() -> {})) == null) {
            accepted++;
        }
        return accepted;
    }

    private static void assertNamesTheLimit(Throwable error) {
        assertThat(error).isInstanceOf(RejectedExecutionException.class).hasStackTraceContaining("queueLimit");
    }

    @Test
    void aFullLoopRefusesEachKindOfSubscriptionAtOnce() {
        List<Publisher<?>> publishers = List.of(
                mono(small, () -> 1),
                flux(small, out -> out.emit(1)),
                toFlux(small, () -> new AsyncChannel<>(0).stream()),
                small.submit(() -> List.of(toMono(Promise.resolve(1)))).join().getFirst(),
                Mono.delay(HOUR, scheduler),
                Flux.just(1).delaySequence(HOUR, scheduler),
                Flux.never().subscribeOn(scheduler),
                Flux.never().publishOn(scheduler));
        holdLoop();
        fill();
        for (Publisher<?> publisher : publishers) {
            assertNamesTheLimit(subscribe(publisher, 1).expectTerminalError());
        }
    }

    @Test
    void aFullLoopRefusesEachKindOfTask() {
        holdLoop();
        fill();
        assertNamesTheLimit(catchThrowable(() -> scheduler.schedule(() -> {})));
        assertNamesTheLimit(catchThrowable(() -> scheduler.schedule(() -> {}, 1, HOURS)));
        assertNamesTheLimit(catchThrowable(() -> scheduler.schedulePeriodically(() -> {}, 1, 1, HOURS)));
    }

    @Test
    void aRequestThatAFullLoopRefusesEndsSubscribeOn() {
        var subscriber = subscribe(Flux.never().subscribeOn(scheduler), 1);
        holdLoop();
        fill();
        subscriber.request(1);
        released.complete(null);
        assertNamesTheLimit(errorOf(subscriber));
    }

    @Test
    void aClosingLoopServesAPromiseOnlyUpToTheLimit() {
        var closing = new CompletableFuture<Void>();
        Mono<Integer> view = small.submit(() -> {
                    small.engine().closing().onAbort(_ -> {
                        closing.complete(null);
                        released.join();
                    });
                    return List.of(toMono(Promise.resolve(1)));
                })
                .join()
                .getFirst();
        Thread.ofPlatform().start(small::close);
        closing.join();
        var subscribers =
                Stream.generate(() -> subscribe(view, 1)).limit(LIMIT + 1).toList();
        assertNamesTheLimit(subscribers.getLast().expectTerminalError());
        released.complete(null);
        subscribers.getFirst().block();
        assertThat(subscribers.getFirst().getReceivedOnNext()).containsExactly(1);
    }

    @Test
    void cancellingBeforeTheStartTakesNoRoom() {
        holdLoop();
        subscribe(mono(small, () -> 1), 1).cancel();
        subscribe(mono(small, () -> 1).doOnSubscribe(Subscription::cancel), 1);
        assertThat(fill()).isEqualTo(LIMIT - 2);
    }

    @Test
    void repeatedDisposalsAndRequestsTakeRoomOnce() {
        Scheduler.Worker worker = scheduler.createWorker();
        Disposable task = worker.schedule(() -> {}, 1, HOURS);
        var starved = subscribe(flux(small, out -> out.emit(1)), 0);
        holdLoop();
        for (int i = 0; i < LIMIT; i++) {
            scheduler.disposeGracefully().subscribe();
            List.of(task, worker, scheduler).forEach(Disposable::dispose);
            starved.request(1);
        }
        assertThat(fill()).isEqualTo(LIMIT - 5);
    }
}

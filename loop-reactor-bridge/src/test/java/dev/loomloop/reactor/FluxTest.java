package dev.loomloop.reactor;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.runScope;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.reactor.ReactorBridge.flux;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Yielder;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.test.subscriber.TestSubscriber;

class FluxTest extends BridgeFixture {
    private Flux<Integer> counting() {
        return flux(loop, out -> {
            try {
                for (int i = 0; ; i++) {
                    out.emit(i);
                    trace.add(i);
                }
            } finally {
                trace.add("finally");
            }
        });
    }

    @Test
    void emitWaitsForDemandAndBuffersNothing() {
        var subscriber = subscribe(counting().contextWrite(discarding()), 2);
        settle();
        assertThat(trace).containsExactly(0, 1);
        subscriber.request(1);
        settle();
        subscriber.cancel();
        settle();
        assertThat(subscriber.getReceivedOnNext()).containsExactly(0, 1, 2);
        assertThat(trace).containsExactly(0, 1, 2, "finally");
        assertThat(discarded).containsExactly(3);
    }

    @Test
    void isColdAndFailsAfterItsItems() {
        Flux<String> failing = flux(loop, out -> {
            out.emit("item");
            throw failure;
        });
        var subscriber = subscribe(failing.retry(1), 2);
        assertThat(errorOf(subscriber)).isSameAs(failure);
        assertThat(subscriber.getReceivedOnNext()).containsExactly("item", "item");
    }

    @Test
    void aFastProducerWithUnboundedDemandLetsTimersRun() {
        Flux<Integer> busy = flux(loop, out -> {
            var fired = new AtomicBoolean();
            setTimeout(() -> fired.set(true), 5);
            while (!fired.get()) {
                out.emit(1);
            }
        });
        assertThat(busy.count().block()).isPositive();
    }

    @Test
    void bodiesThatShareTheYielderTakeTurns() {
        Flux<String> merged = flux(
                loop,
                out -> runScope(scope -> {
                    for (String name : List.of("a", "b", "c")) {
                        scope.fork(() -> {
                            out.emit(name + 1);
                            out.emit(name + 2);
                        });
                    }
                }));
        var subscriber = subscribe(merged, 0);
        for (int i = 1; i <= 6; i++) {
            settle();
            assertThat(subscriber.getReceivedOnNext()).hasSize(i - 1);
            subscriber.request(1);
        }
        subscriber.block();
        assertThat(subscriber.getReceivedOnNext()).containsExactly("a1", "b1", "c1", "a2", "b2", "c2");
    }

    @Test
    void cancelStopsAnotherEmittingBodyWithoutAnUnhandledRejection() {
        Flux<Integer> delegated = flux(loop, out -> {
            async(() -> {
                try {
                    out.emit(1);
                } finally {
                    trace.add("stopped");
                }
            });
            sleep(FOR_EVER_MILLIS);
        });
        var subscriber = subscribe(delegated, 0);
        settle();
        subscriber.cancel();
        settle();
        assertThat(trace).containsExactly("stopped");
    }

    @Test
    void aBodyThatIgnoresTheCancellationCannotFreezeTheLoop() {
        var stop = new AtomicBoolean();
        Flux<Integer> stubborn = flux(
                loop,
                out -> await(async(() -> {
                    while (!stop.get()) {
                        var _ = catchThrowable(() -> out.emit(1));
                    }
                })));
        assertThat(stubborn.blockFirst()).isEqualTo(1);
        onLoop(() -> stop.getAndSet(true));
    }

    @Test
    void theEndWaitsForAnItemThatIsStillBeingHandled() {
        Flux<String> detached = flux(loop, out -> async(() -> out.emit("item")));
        detached.doOnNext(item -> {
                    sleep(1);
                    trace.add(item);
                })
                .doOnComplete(() -> trace.add("complete"))
                .blockLast();
        assertThat(trace).containsExactly("item", "complete");
    }

    @Test
    void aTimeoutRoundEmitDiscardsOnlyThatItem() {
        Flux<String> impatient = flux(loop, out -> {
            trace.add(catchThrowable(() -> withTimeout(Duration.ofMillis(1), () -> out.emit("stale")))
                    .getClass());
            out.emit("fresh");
        });
        var subscriber = subscribe(impatient.contextWrite(discarding()), 0);
        Eventually.holds("the timeout has passed", () -> trace.contains(DeadlineException.class));
        subscriber.request(1);
        subscriber.block();
        assertThat(subscriber.getReceivedOnNext()).containsExactly("fresh");
        assertThat(discarded).containsExactly("stale");
    }

    @Test
    void waitingForDemandKeepsARunAlive() {
        var subscriber = new CompletableFuture<TestSubscriber<String>>();
        var launched = EventLoop.builder().launch(() -> {
            Flux<String> one = flux(Loop.current(), out -> {
                setTimeout(() -> trace.add("idle"), 1);
                out.emit("item");
            });
            return subscriber.complete(subscribe(one, 0));
        });
        Eventually.holds("the loop has nothing else to do", () -> trace.contains("idle"));
        subscriber.join().request(1);
        launched.result().join();
        assertThat(subscriber.join().getReceivedOnNext()).containsExactly("item");
    }

    @Test
    void misusedEmitSaysWhatIsWrong() {
        assertThat(errorOf(flux(loop, out -> out.emit(null)))).hasMessageContaining("null");
        assertThat(errorOf(flux(loop, out -> blocking(() -> out.emit(1))))).hasMessageContaining("needs an async body");

        var leaked = new AtomicReference<Yielder<Integer>>();
        flux(loop, Integer.class, leaked::set).blockLast();
        assertThatThrownBy(() -> loop.submit(() -> leaked.get().emit(1)).join()).hasMessageContaining("has ended");

        Flux<Integer> echo = flux(loop, Integer.class, out -> {
                    leaked.set(out);
                    out.emit(1);
                })
                .doOnNext(item -> leaked.get().emit(item));
        assertThat(errorOf(echo)).hasMessageContaining("still handling");
    }
}

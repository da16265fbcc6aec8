package dev.loomloop.reactor;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.reactor.ReactorBridge.awaitMono;
import static dev.loomloop.reactor.ReactorBridge.flux;
import static dev.loomloop.reactor.ReactorBridge.mono;
import static dev.loomloop.reactor.ReactorBridge.scheduler;
import static dev.loomloop.reactor.ReactorBridge.toFlux;
import static dev.loomloop.reactor.ReactorBridge.toMono;
import static dev.loomloop.reactor.ReactorBridge.toPromise;
import static dev.loomloop.reactor.ReactorBridge.toStream;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.api.stream.AsyncChannel;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.LogCapture;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.publisher.TestPublisher;
import reactor.test.subscriber.TestSubscriber;

class CloseTest extends BridgeFixture {
    private List<Publisher<?>> everyKind() {
        Deferred<Object> pending = onLoop(Promise::withResolvers);
        return List.of(
                mono(loop, () -> awaitMono(Mono.never())),
                mono(loop, () -> "never requested"),
                flux(loop, out -> out.emit("never requested")),
                toFlux(loop, () -> new AsyncChannel<>(0).stream()),
                toFlux(onLoop(() -> new AsyncChannel<>(0).stream())),
                toMono(pending.promise()),
                Mono.delay(HOUR, scheduler(loop)),
                Mono.never().timeout(HOUR, scheduler(loop)),
                Mono.just(1).delayElement(HOUR, scheduler(loop)),
                Flux.just(1).delayElements(HOUR, scheduler(loop)),
                Flux.interval(HOUR, scheduler(loop)),
                Flux.never().publishOn(scheduler(loop)));
    }

    @Test
    void closingEndsEverySubscriptionWithAnError() {
        List<Publisher<?>> publishers = everyKind();
        List<TestSubscriber<?>> subscribers = new ArrayList<>();
        for (int i = 0; i < publishers.size(); i++) {
            subscribers.add(subscribe(publishers.get(i), i < 3 ? 0 : 1));
        }
        settle();
        loop.close();
        assertThat(subscribers).allMatch(TestSubscriber::isTerminatedError);
    }

    @Test
    void anAbandonedPublishOnIsNotKeptUntilTheClose() {
        var subscriber = new WeakReference<>(subscribe(Flux.never().publishOn(scheduler(loop)), 1));
        settle();
        Eventually.collected("the subscriber", subscriber);
    }

    @Test
    void subscribingToAClosedLoopFailsAtOnce() {
        List<Publisher<?>> publishers = everyKind();
        loop.close();
        assertThat(publishers).allMatch(publisher -> subscribe(publisher, 1).isTerminatedError());
    }

    @Test
    void closingCancelsWhatTheLoopSubscribedTo() {
        TestPublisher<Object> source = TestPublisher.create();
        loop.submit(() -> awaitMono(source.mono()));
        loop.submit(() -> await(toPromise(source.mono())));
        loop.submit(() -> toStream(source).toList());
        settle();
        source.assertSubscribers(3);
        loop.close();
        source.assertNoSubscribers();
    }

    @Test
    void cleanUpCanStillUseTheScheduler() {
        var subscriber = subscribe(
                mono(loop, () -> {
                    try {
                        sleep(FOR_EVER_MILLIS);
                    } finally {
                        trace.add(shield(() -> awaitMono(Mono.delay(Duration.ofMillis(1), scheduler(loop)))));
                    }
                }),
                1);
        settle();
        loop.close();
        assertThat(errorOf(subscriber)).isInstanceOf(AbortException.class).hasMessageContaining("closing");
        assertThat(trace).containsExactly(0L);
    }

    @Test
    void aBodyThatOutstaysTheGracePeriodStillEndsItsSubscriptions() {
        var hasty = EventLoop.builder().closeGrace(Duration.ofMillis(10)).start();
        TestPublisher<Object> source = TestPublisher.create();
        var subscriber = subscribe(mono(hasty, () -> shield(() -> awaitMono(source.mono()))), 1);
        Eventually.holds("the body waits", source::wasSubscribed);
        try (var _ = LogCapture.start()) {
            hasty.close();
        }
        assertThat(errorOf(subscriber)).hasMessageContaining("has ended");
        source.assertCancelled();
    }
}

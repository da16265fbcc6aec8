package dev.loomloop.reactor;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.currentSignal;
import static dev.loomloop.reactor.ReactorBridge.awaitAll;
import static dev.loomloop.reactor.ReactorBridge.awaitMono;
import static dev.loomloop.reactor.ReactorBridge.flux;
import static dev.loomloop.reactor.ReactorBridge.mono;
import static dev.loomloop.reactor.ReactorBridge.toFlux;
import static dev.loomloop.reactor.ReactorBridge.toPromise;
import static dev.loomloop.reactor.ReactorBridge.toStream;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Action;
import dev.loomloop.core.support.Eventually;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.test.publisher.TestPublisher;
import reactor.test.subscriber.TestSubscriber;

/** An interrupt at each point where the bridge makes a thread wait. */
class InterruptTest extends BridgeFixture {
    private final TestPublisher<Integer> source = TestPublisher.create();
    private volatile Thread body;

    private void assertInterruptEnds(TestSubscriber<?> subscriber) {
        settle();
        assertThat(subscriber.isTerminated()).isFalse();
        body.interrupt();
        assertInterrupted(subscriber);
    }

    private static void assertInterrupted(TestSubscriber<?> subscriber) {
        assertThat(errorOf(subscriber))
                .isInstanceOf(AbortException.class)
                .hasRootCauseInstanceOf(InterruptedException.class);
    }

    @Test
    void endsEachWaitForAPublisherAndCancelsIt() {
        List<Action> waits = List.of(
                () -> awaitMono(source.mono()),
                () -> awaitAll(source.mono(), source.mono()),
                () -> await(toPromise(source.mono(), currentSignal())),
                () -> toStream(source).toList());
        for (Action wait : waits) {
            long before = source.subscribeCount();
            assertInterruptEnds(subscribe(
                    mono(loop, () -> {
                        body = Thread.currentThread();
                        wait.run();
                    }),
                    1));
            assertThat(source.subscribeCount()).isGreaterThan(before);
            source.assertNoSubscribers();
        }
    }

    @Test
    void endsAWaitForDemandAndDiscardsTheItem() {
        Flux<String> one = flux(loop, out -> {
            body = Thread.currentThread();
            out.emit("item");
        });
        assertInterruptEnds(subscribe(one.contextWrite(discarding()), 0));
        assertThat(discarded).containsExactly("item");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void endsAStreamsWaitForDemandOrForAnItemAndClosesIt(int demand) {
        Flux<Integer> relayed = toFlux(loop, () -> {
            body = Thread.currentThread();
            return toStream(source.flux().startWith(0));
        });
        assertInterruptEnds(subscribe(relayed, demand));
        source.assertCancelled();
    }

    @Test
    void stopsAProducerThatNeverWaitsAtItsNextItem() {
        Flux<Integer> busy = flux(loop, out -> {
            for (int i = 0; ; i++) {
                if (i == 3) {
                    Thread.currentThread().interrupt();
                }
                out.emit(i);
            }
        });
        var subscriber = subscribe(busy.contextWrite(discarding()), Long.MAX_VALUE);
        assertInterrupted(subscriber);
        assertThat(subscriber.getReceivedOnNext()).containsExactly(0, 1, 2);
        assertThat(discarded).containsExactly(3);
    }

    @Test
    void ofAThreadThatBlocksOnABodyAbortsTheBody() {
        var thrown = new CompletableFuture<Throwable>();
        Thread caller = Thread.ofPlatform()
                .start(() -> thrown.complete(catchThrowable(mono(loop, () -> awaitMono(source.mono()))::block)));
        Eventually.holds("the body waits", source::wasSubscribed);
        caller.interrupt();
        assertThat(thrown.join()).hasCauseInstanceOf(InterruptedException.class);
        settle();
        source.assertCancelled();
    }
}

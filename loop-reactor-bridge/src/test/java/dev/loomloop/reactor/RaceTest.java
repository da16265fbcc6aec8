package dev.loomloop.reactor;

import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.reactor.ReactorBridge.awaitMono;
import static dev.loomloop.reactor.ReactorBridge.flux;
import static dev.loomloop.reactor.ReactorBridge.mono;
import static dev.loomloop.reactor.ReactorBridge.toStream;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.AbortException;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Operators;
import reactor.test.subscriber.TestSubscriber;
import reactor.util.context.Context;

/** The test's thread against the loop. Seeded spins move the moment at which they meet. */
class RaceTest extends BridgeFixture {
    private static final int RACES = 10_000;

    private final Random random = new Random(6);

    private void jitter() {
        for (int spins = random.nextInt(200); spins > 0; spins--) {
            Thread.onSpinWait();
        }
    }

    /** Spins a little before it parks, to act while the loop is still busy. */
    private static void awaitPromptly(CountDownLatch latch) throws InterruptedException {
        for (int spins = 0; spins < 2_000 && latch.getCount() > 0; spins++) {
            Thread.onSpinWait();
        }
        assertThat(latch.await(20, TimeUnit.SECONDS))
                .as("the other side has moved")
                .isTrue();
    }

    /** Counts each item's fate. */
    private static class Tally extends BaseSubscriber<Integer> {
        final AtomicInteger delivered = new AtomicInteger();
        final AtomicInteger discarded = new AtomicInteger();
        private final long demand;

        Tally(long demand) {
            this.demand = demand;
        }

        @Override
        public Context currentContext() {
            return Operators.enableOnDiscard(null, _ -> discarded.incrementAndGet());
        }

        @Override
        protected void hookOnSubscribe(Subscription subscription) {
            if (demand > 0) {
                request(demand);
            }
        }

        @Override
        protected void hookOnNext(Integer item) {
            delivered.incrementAndGet();
        }

        int accountedFor() {
            return delivered.get() + discarded.get();
        }
    }

    @Test
    void emitAndDemandAgainstCancel() throws InterruptedException {
        for (int race = 0; race < RACES; race++) {
            var started = new CountDownLatch(1);
            var ended = new CountDownLatch(1);
            var emitted = new AtomicInteger();
            long demand = race % 4 == 3 ? Long.MAX_VALUE - 2 : race % 4;
            var tally = new Tally(demand);
            flux(loop, Integer.class, out -> {
                        started.countDown();
                        try {
                            while (true) {
                                out.emit(emitted.incrementAndGet());
                            }
                        } finally {
                            ended.countDown();
                        }
                    })
                    .subscribe(tally);
            awaitPromptly(started);
            tally.request(2);
            jitter();
            tally.cancel();
            awaitPromptly(ended);
            assertThat(tally.accountedFor()).as("race %d", race).isEqualTo(emitted.get());
            assertThat((long) tally.delivered.get()).isLessThanOrEqualTo(demand + 2);
        }
    }

    @Test
    void aRequestAgainstTheWaitForItIsNeverMissed() throws InterruptedException {
        List<CountDownLatch> items =
                Stream.generate(() -> new CountDownLatch(1)).limit(5 * RACES).toList();
        var tally = new Tally(0);
        flux(loop, Integer.class, out -> IntStream.range(0, items.size()).forEach(out::emit))
                .doOnNext(index -> items.get(index).countDown())
                .subscribe(tally);
        for (CountDownLatch item : items) {
            tally.request(1);
            awaitPromptly(item);
            for (int spins = random.nextInt(24); spins > 0; spins--) {
                Thread.onSpinWait();
            }
        }
        settle();
        assertThat(tally.delivered).hasValue(items.size());
    }

    @Test
    void aValueAgainstDemandAndCancel() throws InterruptedException {
        List<Tally> tallies = new ArrayList<>();
        for (int race = 0; race < RACES; race++) {
            var started = new CountDownLatch(1);
            var tally = new Tally(0);
            tallies.add(tally);
            mono(loop, () -> {
                        started.countDown();
                        return 1;
                    })
                    .subscribe(tally);
            awaitPromptly(started);
            if (race % 2 == 0) {
                tally.request(1);
            }
            jitter();
            tally.cancel();
        }
        settle();
        assertThat(tallies).allMatch(tally -> tally.accountedFor() == 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anArrivingValueAgainstTheReadersAbort(boolean streamed) throws InterruptedException {
        List<Tally> tallies = new ArrayList<>();
        for (int race = 0; race < RACES / 2; race++) {
            var subscribed = new CountDownLatch(1);
            var reader = new AtomicReference<Subscriber<? super Integer>>();
            Mono<Integer> source = Mono.fromDirect(subscriber -> {
                subscriber.onSubscribe(Operators.emptySubscription());
                reader.set(subscriber);
                subscribed.countDown();
            });
            var tally = new Tally(1);
            tallies.add(tally);
            mono(loop, () -> streamed ? toStream(source, 1).iterator().next() : awaitMono(source))
                    .subscribe(tally);
            awaitPromptly(subscribed);
            if (race % 2 == 0) {
                tally.cancel();
            }
            jitter();
            reader.get().onNext(1);
            reader.get().onComplete();
            tally.cancel();
        }
        settle();
        assertThat(tallies).allMatch(tally -> tally.accountedFor() == 1);
    }

    @Test
    void subscribingAgainstClose() {
        for (int race = 0; race < 200; race++) {
            var closing = EventLoop.start();
            Thread closer = Thread.ofPlatform().start(closing::close);
            List<TestSubscriber<?>> subscribers = new ArrayList<>();
            do {
                subscribers.add(subscribe(mono(closing, () -> sleep(FOR_EVER_MILLIS)), 1));
            } while (!closing.isClosed() && subscribers.size() < 50);
            subscribers.forEach(subscriber -> assertThat(errorOf(subscriber))
                    .isInstanceOfAny(AbortException.class, RejectedExecutionException.class));
            Eventually.holds("the loop has ended", () -> !closer.isAlive());
        }
    }
}

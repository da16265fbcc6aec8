package dev.loomloop.reactor;

import static dev.loomloop.reactor.ReactorBridge.scheduler;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.test.publisher.TestPublisher;
import reactor.test.subscriber.TestSubscriber;

/** Reactor's own operators, on the scheduler of a loop that closes under them. */
class StrandedOperatorTest extends BridgeFixture {
    private final Scheduler scheduler = scheduler(loop);
    private final TestPublisher<Integer> source = TestPublisher.create();

    private void close() {
        settle();
        loop.close();
    }

    private static void assertRejected(TestSubscriber<?> subscriber) {
        assertThat(subscriber.isTerminatedError()).as("it has failed").isTrue();
        assertThat(errorOf(subscriber)).isInstanceOf(RejectedExecutionException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void bufferTimeoutGivesUpWhatItHoldsAndFailsAtTheNextItem(boolean fair) {
        var subscriber = subscribe(source.flux().bufferTimeout(10, HOUR, scheduler, fair), Long.MAX_VALUE);
        source.next(1, 2);
        close();
        assertThat(subscriber.getReceivedOnNext()).containsExactly(List.of(1, 2));
        source.next(3);
        assertRejected(subscriber);
        source.assertCancelled();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void windowTimeoutEndsItsOpenWindowAndFails(boolean fair) {
        var windows = subscribe(source.flux().windowTimeout(10, HOUR, scheduler, fair), Long.MAX_VALUE);
        var open = subscribe(windows.getReceivedOnNext().getFirst(), Long.MAX_VALUE);
        source.next(1, 2);
        close();
        assertThat(open.getReceivedOnNext()).containsExactly(1, 2);
        assertThat(open.isTerminated()).isTrue();
        assertThat(windows.getReceivedOnNext()).hasSize(1);
        assertRejected(windows);
        source.assertCancelled();
    }

    @Test
    void subscribeOnFailsAtTheNextRequest() {
        var many = subscribe(source.flux().subscribeOn(scheduler), 1);
        var one = subscribe(Mono.just(1).hide().subscribeOn(scheduler), 0);
        close();
        for (var subscriber : List.of(many, one)) {
            subscriber.request(1);
            subscriber.request(1);
            assertRejected(subscriber);
        }
        source.assertCancelled();
    }

    @Test
    void subscribeOnFailsOnTheLoopIfOnlyItsSchedulerIsGone() {
        var subscriber = subscribe(
                source.flux()
                        .subscribeOn(scheduler)
                        .doOnError(_ -> trace.add(loop.engine().isCurrent())),
                1);
        settle();
        scheduler.dispose();
        subscriber.request(1);
        settle();
        assertRejected(subscriber);
        assertThat(trace).containsExactly(true);
    }

    @Test
    void subscribeOnGoesOnWhileItNeedsNothingOfTheLoop() {
        var subscriber = subscribe(source.flux().subscribeOn(scheduler), 2);
        close();
        source.emit(1, 2);
        subscriber.request(1);
        assertThat(subscriber.getReceivedOnNext()).containsExactly(1, 2);
        assertThat(subscriber.isTerminatedComplete()).isTrue();
        assertThat(subscriber.getProtocolErrors()).isEmpty();
    }

    @Test
    void delaySequenceFailsWhateverItsSourceHasDone() {
        Flux<Integer> items = Flux.just(1, 2);
        var completed = subscribe(delayed(items), 2);
        var silent = subscribe(delayed(items.concatWith(Flux.never())), 2);
        var failed = subscribe(delayed(items.concatWith(Flux.error(failure))), 2);
        close();
        for (var subscriber : List.of(completed, silent, failed)) {
            assertRejected(subscriber);
            assertThat(subscriber.getReceivedOnNext()).isEmpty();
        }
        assertThat(discarded).containsExactlyInAnyOrder(1, 1, 1, 2, 2, 2);
        expectOnly(dropped, failure);
    }

    @Test
    void anIdleDelaySequenceFailsAtTheNextItem() {
        var subscriber = subscribe(delayed(source.flux()), 1);
        close();
        source.next(1);
        assertRejected(subscriber);
        assertThat(discarded).containsExactly(1);
        source.assertCancelled();
    }

    @Test
    void anItemThatCrossesTheCancelOfADelaySequenceIsOnlyDiscarded() {
        var late = TestPublisher.<Integer>createNoncompliant(TestPublisher.Violation.DEFER_CANCELLATION);
        var subscriber = subscribe(delayed(late.flux()).doOnError(trace::add), 1);
        subscriber.cancel();
        late.next(1);
        assertThat(discarded).containsExactly(1);
        assertThat(trace).isEmpty();
    }

    private Flux<Integer> delayed(Flux<Integer> items) {
        return items.delaySequence(HOUR, scheduler).contextWrite(discarding());
    }

    @Test
    void aCacheExpiresAndStillAnswers() {
        Mono<Integer> cached =
                Mono.fromCallable(new AtomicInteger()::incrementAndGet).cache(HOUR, scheduler);
        assertThat(List.of(cached.block(), cached.block())).containsExactly(1, 1);
        close();
        assertThat(List.of(cached.block(), cached.block())).containsExactly(2, 3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void refCountDisconnectsWithoutItsGrace(boolean leavesFirst) {
        var subscriber = subscribe(source.flux().publish().refCount(1, HOUR, scheduler), 1);
        if (leavesFirst) {
            subscriber.cancel();
        }
        source.assertSubscribers(1);
        close();
        subscriber.cancel();
        source.assertNoSubscribers();
    }
}

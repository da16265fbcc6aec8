package dev.loomloop.reactor;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.reactor.ReactorBridge.awaitMono;
import static dev.loomloop.reactor.ReactorBridge.mono;
import static dev.loomloop.reactor.ReactorBridge.scheduler;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class MonoTest extends BridgeFixture {
    @Test
    void eachSubscriptionRunsItsOwnBody() {
        var runs = new AtomicInteger();
        Mono<Integer> thirdTimeLucky = mono(loop, () -> {
            await(immediate());
            if (runs.incrementAndGet() < 3) {
                throw failure;
            }
            return runs.get();
        });
        settle();
        assertThat(runs).hasValue(0);
        assertThat(thirdTimeLucky.retry(2).repeat(2).collectList().block()).containsExactly(3, 4, 5);
    }

    @Test
    void nullAndNoResultAreEmpty() {
        assertThat(mono(loop, () -> null).hasElement().block()).isFalse();
        Mono<Void> noResult = mono(loop, () -> {
            trace.add("ran");
        });
        assertThat(noResult.hasElement().block()).isFalse();
        assertThat(trace).containsExactly("ran");
    }

    @Test
    void downstreamRunsOnTheLoopEvenWhenDemandComesLate() {
        var subscriber = subscribe(mono(loop, () -> 1).map(_ -> Loop.current()), 0);
        settle();
        assertThat(subscriber.getReceivedOnNext()).isEmpty();
        subscriber.request(1);
        subscriber.block();
        assertThat(subscriber.getReceivedOnNext()).containsExactly(loop);
    }

    @Test
    void cancellingAbortsTheBodyAndRunsItsFinally() {
        Disposable subscription = mono(loop, () -> {
                    try {
                        sleep(FOR_EVER_MILLIS);
                    } finally {
                        trace.add(shield(() -> awaitMono(Mono.just("cleaned up"))));
                    }
                })
                .subscribe();
        settle();
        subscription.dispose();
        settle();
        assertThat(trace).containsExactly("cleaned up");
    }

    @Test
    void aBodyCancelledBeforeItsStartNeverRuns() {
        loop.execute(() -> mono(loop, () -> trace.add("ran")).subscribe().dispose());
        settle();
        settle();
        assertThat(trace).isEmpty();
    }

    @Test
    void aValueThatNobodyTakesIsDiscarded() {
        var neverAsked = subscribe(mono(loop, () -> "early").contextWrite(discarding()), 0);
        var gone = subscribe(
                mono(loop, () -> catchThrowable(() -> sleep(FOR_EVER_MILLIS)) == null ? "slept" : "late")
                        .contextWrite(discarding()),
                1);
        settle();
        neverAsked.cancel();
        gone.cancel();
        settle();
        assertThat(discarded).containsExactly("early", "late");
    }

    @Test
    void aRealFailureAfterCancelIsReported() {
        var subscriber = subscribe(
                mono(loop, () -> {
                    var _ = catchThrowable(() -> sleep(FOR_EVER_MILLIS));
                    throw failure;
                }),
                1);
        settle();
        subscriber.cancel();
        expectOnly(dropped, failure);
    }

    @Test
    void anAbortThatTheBodyWrapsIsNotReported() {
        var subscriber = subscribe(
                mono(loop, () -> {
                    throw new IllegalStateException("wrapped", catchThrowable(() -> sleep(FOR_EVER_MILLIS)));
                }),
                1);
        settle();
        subscriber.cancel();
        settle();
        assertThat(dropped).isEmpty();
    }

    @Test
    void aFailureWhileUnwindingIsReportedWithoutTheAbort() {
        AutoCloseable broken = () -> {
            throw failure;
        };
        var subscriber = subscribe(
                mono(loop, () -> {
                    try (broken) {
                        sleep(FOR_EVER_MILLIS);
                    }
                }),
                1);
        settle();
        subscriber.cancel();
        expectOnly(dropped, failure);
    }

    @Test
    void aBodysOwnTimeoutOrCancellationIsOneError() {
        for (Exception own : List.of(new TimeoutException(), new CancellationException(), new AbortException("own"))) {
            assertThat(errorOf(mono(loop, () -> {
                        throw own;
                    })))
                    .isSameAs(own);
        }
        assertThat(errorOf(mono(loop, () -> withTimeout(Duration.ofMillis(1), () -> awaitMono(Mono.never())))))
                .isInstanceOf(DeadlineException.class);
    }

    @Test
    void anErrorThatReactorCallsFatalStillEndsTheSubscription() {
        var overflow = new StackOverflowError();
        assertThat(errorOf(mono(loop, () -> {
                    throw overflow;
                })))
                .isSameAs(overflow);
    }

    @Test
    void refusesAResultThatStandsForUndoneWork() {
        assertThat(errorOf(mono(loop, () -> Mono.just(1)))).hasMessageContaining("awaitMono");
        assertThat(errorOf(mono(loop, () -> Flux.just(1)))).hasMessageContaining("toStream");
        assertThat(errorOf(mono(loop, () -> Promise.resolve(1)))).hasMessageContaining("await");
        assertThatThrownBy(() -> onLoop(() -> await(async(() -> Mono.just(1))))).hasMessageContaining("awaitMono");
    }

    @Test
    void endlessRepeatsLetTimersRun() {
        var stop = Mono.delay(Duration.ofMillis(20), scheduler(loop));
        assertThat(mono(loop, () -> 1)
                        .repeat()
                        .takeUntilOther(stop)
                        .then(Mono.just("stopped"))
                        .block())
                .isEqualTo("stopped");
    }

    @Test
    void aFullLoopRefuses() {
        try (var small = EventLoop.builder().queueLimit(1).start()) {
            var errors = small.submit(() -> {
                small.execute(() -> {});
                return catchThrowable(() -> awaitMono(mono(small, () -> 1)));
            });
            assertThat(errors.join()).isInstanceOf(RejectedExecutionException.class);
        }
    }

    @Test
    void aFinishedSubscriptionIsNotKeptByTheLoop() {
        var subscriber = new WeakReference<>(
                mono(loop, () -> awaitMono(Mono.delay(Duration.ofMillis(1)))).subscribe());
        Eventually.collected("the subscriber", subscriber);
    }
}

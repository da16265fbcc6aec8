package dev.loomloop.reactor;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.queueMicrotask;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.reactor.ReactorBridge.awaitAll;
import static dev.loomloop.reactor.ReactorBridge.awaitMono;
import static dev.loomloop.reactor.ReactorBridge.mono;
import static dev.loomloop.reactor.ReactorBridge.scheduler;
import static dev.loomloop.reactor.ReactorBridge.toPromise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.test.publisher.TestPublisher;

class AwaitMonoTest extends BridgeFixture {
    private <T> Mono<T> never(String name) {
        return Mono.<T>never().doOnCancel(() -> trace.add(name + " cancelled"));
    }

    private static <T> Mono<T> after(long millis, Mono<T> outcome) {
        return Mono.delay(Duration.ofMillis(millis), scheduler(Loop.current())).then(outcome);
    }

    @Test
    void givesTheValueNullOrTheVeryFailure() throws Exception {
        runVirtually(() -> {
            assertThat(awaitMono(Mono.just(1))).isEqualTo(1);
            assertThat(awaitMono(Mono.<String>empty())).isNull();
            assertThat(catchThrowable(() -> awaitMono(Mono.error(failure), IOException.class)))
                    .isSameAs(failure);
            assertThat(await(toPromise(Mono.just(1)))).isEqualTo(1);
            assertThat(await(toPromise(Mono.<String>empty()))).isNull();
            assertThat(catchThrowable(() -> await(toPromise(Mono.error(failure)))))
                    .isSameAs(failure);
        });
    }

    @Test
    void aFailureShowsWhereItWasAwaited() {
        Throwable error = errorOf(mono(loop, this::callTheService));
        assertThat(error.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals("callTheService"));
    }

    private Object callTheService() {
        return awaitMono(Mono.error(failure));
    }

    @Test
    void resumesAtCompletionNotAtTheValue() {
        TestPublisher<String> source = TestPublisher.create();
        Mono<String> slowToEnd = Mono.fromDirect(source);
        var awaited = loop.submit(() -> awaitMono(slowToEnd));
        var promised = loop.submit(() -> await(toPromise(slowToEnd)));
        settle();
        source.next("value");
        settle();
        assertThat(List.of(awaited, promised)).noneMatch(Future::isDone);
        source.complete();
        assertThat(List.of(awaited.join(), promised.join())).containsOnly("value");
    }

    @Test
    void aSynchronousSourceResumesAsAMicrotaskWithNoHop() throws Exception {
        runVirtually(() -> {
            Thread body = Thread.currentThread();
            Loop.current().execute(() -> trace.add("poll"));
            queueMicrotask(() -> trace.add("earlier microtask"));
            assertThat(awaitMono(Mono.fromCallable(Thread::currentThread))).isSameAs(body);
            trace.add("awaited");
            trace.add(await(toPromise(Mono.just("promised"))));
        });
        assertThat(trace).containsExactly("earlier microtask", "awaited", "promised", "poll");
    }

    @Test
    void aRunStaysAliveWhileSubscribed() {
        Mono<Long> elsewhere = Mono.delay(Duration.ofMillis(20));
        EventLoop.run(() -> {
            trace.add(awaitMono(elsewhere));
            toPromise(elsewhere).then(trace::add);
        });
        assertThat(trace).containsExactly(0L, 0L);
    }

    @Test
    void timeoutsAndDelaysTakeNoRealTimeUnderAVirtualClock() throws Exception {
        runVirtually(() -> {
            assertThatThrownBy(() -> withTimeout(HOUR, () -> awaitMono(never("awaited"))))
                    .isInstanceOf(DeadlineException.class);
            assertThatThrownBy(() -> await(toPromise(Mono.never()).timeout(HOUR)))
                    .isInstanceOf(DeadlineException.class);
            Scheduler onLoop = scheduler(Loop.current());
            assertThatThrownBy(() -> awaitMono(Mono.never().timeout(HOUR, onLoop)))
                    .isInstanceOf(TimeoutException.class);
            awaitMono(Mono.delay(HOUR, onLoop));
            assertThat(trace).containsExactly("awaited cancelled");
        });
        assertThat(clock.elapsed()).isEqualTo(Duration.ofHours(4));
    }

    @Test
    void aPromisedMonoThatWillNeverEndIsNotKeptByTheLoop() {
        var held = new WeakReference<>(onLoop(() -> {
            Object payload = new Object();
            Promise<Object> lost = toPromise(Mono.never().defaultIfEmpty(payload));
            await(Promise.race(List.of(lost, Promise.resolve(1))));
            return payload;
        }));
        Eventually.collected("the subscription", held);
    }

    @Test
    void aSignalCancelsAPromisedMono() throws Exception {
        runVirtually(() -> {
            var controller = new AbortController();
            Promise<Object> promise = toPromise(never("first"), controller.signal());
            controller.abort(failure);
            assertThatThrownBy(() -> await(promise))
                    .isInstanceOf(AbortException.class)
                    .hasCause(failure);
            assertThatThrownBy(() -> await(toPromise(never("second"), controller.signal())))
                    .hasCause(failure);
        });
        assertThat(trace).containsExactly("first cancelled");
    }

    @Test
    void anAbortDiscardsAValueAndReportsALateFailure() {
        var source = TestPublisher.<String>createNoncompliant(TestPublisher.Violation.DEFER_CANCELLATION);
        var subscriber =
                subscribe(mono(loop, () -> awaitMono(Mono.fromDirect(source))).contextWrite(discarding()), 1);
        settle();
        source.next("value");
        subscriber.cancel();
        settle();
        assertThat(discarded).containsExactly("value");
        source.error(failure);
        expectOnly(dropped, failure);
    }

    @Test
    void awaitAllRunsThemAtOnceAndKeepsTypesAndOrder() throws Exception {
        runVirtually(() -> {
            var three = awaitAll(after(30, Mono.just("text")), after(20, Mono.just(2)), Mono.<Path>empty());
            assertThat(three.first().length() + three.second()).isEqualTo(6);
            assertThat(three.third()).isNull();
            assertThat(awaitAll(List.of(after(2, Mono.just(1)), Mono.just(2)))).containsExactly(1, 2);
            assertThat(awaitAll(List.<Mono<String>>of())).isEmpty();
        });
        assertThat(clock.elapsed()).isEqualTo(Duration.ofMillis(32));
    }

    @Test
    void awaitAllCancelsTheRestOnAFailure() {
        Mono<Object> all =
                mono(loop, () -> awaitAll(Mono.just("done"), never("pending"), after(1, Mono.error(failure))));
        assertThat(errorOf(all.contextWrite(discarding()))).isSameAs(failure);
        assertThat(trace).containsExactly("pending cancelled");
        assertThat(discarded).contains("done");
    }

    @Test
    void awaitAllStartsNoMoreAfterAFailureAndCancelsAllOnAnAbort() throws Exception {
        runVirtually(() -> {
            assertThatThrownBy(() -> awaitAll(Mono.error(failure), Mono.fromRunnable(() -> trace.add("started"))))
                    .isSameAs(failure);
            assertThatThrownBy(() -> withTimeout(HOUR, () -> awaitAll(never("a"), never("b"))))
                    .isInstanceOf(DeadlineException.class);
        });
        assertThat(trace).containsExactly("a cancelled", "b cancelled");
    }

    @Test
    void outsideABodyItSaysWhatToWriteAndSubscribesToNothing() {
        Mono<Object> source = Mono.fromRunnable(() -> trace.add("subscribed"));
        assertThatThrownBy(() -> awaitMono(source)).hasMessageContaining("awaitMono needs an async body");
        assertThatThrownBy(() -> toPromise(source)).hasMessageContaining("no event loop");
        assertThat(trace).isEmpty();
    }
}

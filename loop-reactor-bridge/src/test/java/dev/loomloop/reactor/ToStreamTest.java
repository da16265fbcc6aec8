package dev.loomloop.reactor;

import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.reactor.ReactorBridge.mono;
import static dev.loomloop.reactor.ReactorBridge.toStream;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.core.EventLoop;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.Exceptions;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.test.publisher.TestPublisher;

class ToStreamTest extends BridgeFixture {
    @ParameterizedTest
    @ValueSource(ints = {1, 3, 256})
    void readsAnotherThreadsItemsInOrderWithBoundedPrefetch(int prefetch) {
        var requested = new AtomicLong();
        Flux<Integer> source =
                Flux.range(0, 5_000).subscribeOn(Schedulers.parallel()).doOnRequest(requested::addAndGet);
        int read = EventLoop.run(() -> {
            int count = 0;
            for (int item : toStream(source, prefetch)) {
                assertThat(item).isEqualTo(count);
                assertThat(requested.get() - count++).isLessThanOrEqualTo(prefetch);
            }
            return count;
        });
        assertThat(read).isEqualTo(5_000);
    }

    @Test
    void throwsAFailureAfterTheItemsBeforeIt() throws Exception {
        runVirtually(() -> assertThatThrownBy(() -> toStream(Flux.just(1, 2).concatWith(Mono.error(failure)))
                        .forEach(trace::add))
                .isSameAs(failure));
        assertThat(trace).containsExactly(1, 2);
    }

    @Test
    void leavingEarlyCancelsAndDiscardsThePrefetch() {
        Flux<Integer> source = Flux.range(0, 100).doOnCancel(() -> trace.add("cancelled"));
        assertThat(mono(loop, () -> toStream(source, 4).iterator().next())
                        .contextWrite(discarding())
                        .block())
                .isZero();
        assertThat(trace).containsExactly("cancelled");
        assertThat(discarded).containsExactly(1, 2, 3);
    }

    @Test
    void aPrefetchedFailureThatIsNeverReadIsReported() {
        onLoop(() -> toStream(Flux.just(1).concatWith(Mono.error(failure)))
                .iterator()
                .next());
        expectOnly(dropped, failure);
    }

    @Test
    void anAbortOrACloseEndsTheWaitAndCancels() throws Exception {
        Flux<Object> silent = Flux.never().doOnCancel(() -> trace.add("cancelled"));
        runVirtually(() -> {
            assertThatThrownBy(() -> withTimeout(HOUR, () -> toStream(silent).toList()))
                    .isInstanceOf(DeadlineException.class);
            AsyncStream<Object> stream = toStream(silent);
            setTimeout(stream::close, HOUR);
            assertThat(stream.toList()).isEmpty();
        });
        assertThat(trace).containsExactly("cancelled", "cancelled");
    }

    @Test
    void anEndlessSynchronousSourceLetsATimeoutFire() {
        Flux<Integer> endless = Flux.generate(sink -> sink.next(1));
        assertThat(errorOf(mono(
                        loop,
                        () -> withTimeout(
                                Duration.ofMillis(5), () -> toStream(endless).forEach(_ -> {})))))
                .isInstanceOf(DeadlineException.class);
    }

    @Test
    void aPublisherThatIgnoresDemandFailsTheReader() {
        var source = TestPublisher.<Integer>createNoncompliant(TestPublisher.Violation.REQUEST_OVERFLOW);
        var read = subscribe(mono(loop, () -> toStream(source, 8).toList()), 1);
        settle();
        loop.execute(() -> IntStream.range(0, 100).forEach(source::next));
        assertThat(errorOf(read)).matches(Exceptions::isOverflow);
        source.assertCancelled();
    }

    @Test
    void refusesAPrefetchOutOfRange() throws Exception {
        runVirtually(() -> {
            assertThatThrownBy(() -> toStream(Flux.never(), 0)).hasMessageContaining("prefetch");
            assertThatThrownBy(() -> toStream(Flux.never(), Integer.MAX_VALUE)).hasMessageContaining("prefetch");
        });
    }
}

package dev.loomloop.core.stream;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.core.stream.Rounds.onVirtualTime;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Phase;
import dev.loomloop.api.Promise;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.stream.OverflowPolicy;
import dev.loomloop.api.stream.StreamOverflowException;
import dev.loomloop.api.stream.StreamSink;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.LogCapture;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ListenerStreamTest {
    private final AtomicInteger unsubscribed = new AtomicInteger();
    private final List<Integer> seen = new ArrayList<>();
    private final IOException error = new IOException("broken");
    private volatile StreamSink<Integer> sink;

    private AsyncStream<Integer> open(int capacity, OverflowPolicy overflow) {
        Engine engine = Engine.current();
        return AsyncStream.fromListener(capacity, overflow, given -> {
            sink = given;
            return () -> {
                engine.checkCurrent("Unsubscribing");
                unsubscribed.incrementAndGet();
            };
        });
    }

    private List<Boolean> push(Integer... items) {
        return Stream.of(items).map(sink::push).toList();
    }

    @Test
    void overflowFailsAfterTheBufferedItemsAndUnsubscribesAtOnce() {
        for (OverflowPolicy policy : List.of(OverflowPolicy.FAIL, OverflowPolicy.BLOCK)) {
            EventLoop.run(() -> {
                AsyncStream<Integer> stream = open(2, policy);
                assertThat(push(1, null, 3, 4)).containsExactly(true, true, false, false);
                assertThat(unsubscribed.getAndSet(0)).isOne();
                assertThatThrownBy(() -> stream.forEach(seen::add))
                        .isInstanceOf(StreamOverflowException.class)
                        .hasMessageContaining("2 items");
            });
        }
        assertThat(seen).containsExactly(1, null, 1, null);
        assertThat(unsubscribed).hasValue(0);
    }

    @Test
    void byDefaultAnotherThreadIsRefusedPastTheStatedSize() {
        EventLoop.run(() -> {
            AsyncStream<Integer> stream = AsyncStream.fromListener(given -> {
                sink = given;
                return unsubscribed::incrementAndGet;
            });
            long accepted =
                    blocking(() -> IntStream.range(0, 70_000).filter(sink::push).count());
            assertThat(accepted).isEqualTo(65_536);
            assertThat(unsubscribed).hasValue(1);
            assertThatThrownBy(() -> stream.forEach(seen::add))
                    .isInstanceOf(StreamOverflowException.class)
                    .hasMessageContaining("65536 items");
        });
        assertThat(seen).isEqualTo(IntStream.range(0, 65_536).boxed().toList());
    }

    private List<Integer> readOneBetweenPushes(OverflowPolicy policy) {
        return EventLoop.run(() -> {
            Iterator<Integer> items = open(3, policy).iterator();
            push(1, 2, 3);
            seen.add(items.next());
            push(4, 5, 6);
            sink.end();
            items.forEachRemaining(seen::add);
            assertThat(sink.dropped()).isEqualTo(2);
            return seen;
        });
    }

    @Test
    void dropsTheOldestUnreadItems() {
        assertThat(readOneBetweenPushes(OverflowPolicy.DROP_OLDEST)).containsExactly(1, 4, 5, 6);
    }

    @Test
    void dropsTheNewestItems() {
        assertThat(readOneBetweenPushes(OverflowPolicy.DROP_NEWEST)).containsExactly(1, 2, 3, 4);
    }

    @Test
    void aWaitingReaderKeepsTheLoopAliveAndResumesInPoll() {
        EventLoop.run(() -> {
            Iterator<Integer> items = open(1, OverflowPolicy.FAIL).iterator();
            setImmediate(() ->
                    CompletableFuture.delayedExecutor(30, TimeUnit.MILLISECONDS).execute(() -> sink.push(7)));
            assertThat(items.next()).isEqualTo(7);
            assertThat(Engine.current().phase()).isEqualTo(Phase.POLL);
        });
        assertThat(unsubscribed).hasValue(1);
    }

    @Test
    void anAbortedReaderUnsubscribesAndLetsTheLoopEnd() throws Exception {
        onVirtualTime(() -> {
            AsyncStream<Integer> silent = open(1, OverflowPolicy.FAIL);
            assertThatThrownBy(() -> withTimeout(Duration.ofHours(1), silent::toList))
                    .isInstanceOf(DeadlineException.class);
            assertThat(unsubscribed).hasValue(1);
            assertThat(sink.push(1)).isFalse();
        });
    }

    @Test
    void theLoopsEndReleasesAnUnreadStreamAndItsBlockedPusher() throws Exception {
        CompletableFuture<List<Boolean>> pushed = new CompletableFuture<>();
        try (EventLoop loop = EventLoop.start()) {
            loop.submit(() -> open(1, OverflowPolicy.BLOCK)).get();
            startAndLetWait(Thread.ofPlatform(), () -> pushed.complete(push(1, 2)));
        }
        assertThat(pushed.get()).containsExactly(true, false);
        assertThat(unsubscribed).hasValue(1);
    }

    @Test
    void aPusherThatIsInterruptedWhileItWaitsFailsTheStream() {
        for (Thread.Builder threads : List.of(Thread.ofPlatform(), Thread.ofVirtual())) {
            EventLoop.run(() -> {
                AsyncStream<Integer> stream = open(1, OverflowPolicy.BLOCK);
                push(1);
                CompletableFuture<Boolean> bystander = new CompletableFuture<>();
                CompletableFuture<List<Boolean>> acceptedAndInterrupted = new CompletableFuture<>();
                blocking(() -> {
                    startAndLetWait(threads, () -> bystander.complete(sink.push(2)));
                    startAndLetWait(
                                    threads,
                                    () -> acceptedAndInterrupted.complete(List.of(sink.push(3), Thread.interrupted())))
                            .interrupt();
                });
                assertThat(await(acceptedAndInterrupted)).containsExactly(false, true);
                assertThat(await(bystander)).isFalse();
                assertThatThrownBy(() -> stream.forEach(seen::add))
                        .isInstanceOf(StreamOverflowException.class)
                        .hasCauseInstanceOf(InterruptedException.class);
            });
        }
        assertThat(seen).containsExactly(1, 1);
        assertThat(unsubscribed).hasValue(2);
    }

    @Test
    void roomForOneItemWakesOnePusher() {
        int pushers = 20;
        AtomicLong waits = new AtomicLong();
        Semaphore accepted = new Semaphore(0);
        LongSupplier ownWaits = () -> ManagementFactory.getThreadMXBean()
                .getThreadInfo(Thread.currentThread().threadId())
                .getWaitedCount();
        EventLoop.run(() -> {
            Iterator<Integer> items = open(1, OverflowPolicy.BLOCK).iterator();
            push(0);
            for (int i = 0; i < pushers; i++) {
                blocking(() -> startAndLetWait(Thread.ofPlatform(), () -> {
                    sink.push(1);
                    waits.addAndGet(ownWaits.getAsLong());
                    accepted.release();
                }));
            }
            for (int i = 0; i < pushers; i++) {
                items.next();
                blocking(() -> accepted.acquireUninterruptibly());
            }
        });
        assertThat(waits).hasValueLessThan(2L * pushers);
    }

    @Test
    void noPusherStaysBlockedWhileThereIsRoom() {
        EventLoop.run(() -> {
            Iterator<Integer> items = open(3, OverflowPolicy.BLOCK).iterator();
            push(1, 2, 3);
            CountDownLatch accepted = new CountDownLatch(3);
            for (int i = 0; i < 3; i++) {
                blocking(() -> startAndLetWait(Thread.ofPlatform(), () -> {
                    if (sink.push(4)) {
                        accepted.countDown();
                    }
                }));
            }
            assertThat(List.of(items.next(), items.next(), items.next())).containsExactly(1, 2, 3);
            blocking(() -> Eventually.holds("all three have pushed", () -> accepted.getCount() == 0));
        });
    }

    private static Thread startAndLetWait(Thread.Builder threads, Runnable pusher) {
        Thread thread = threads.start(pusher);
        Eventually.holds("the pusher waits", () -> thread.getState() == Thread.State.WAITING);
        return thread;
    }

    @Test
    void aFullBufferFromAnotherThreadLetsTheLoopTurn() {
        EventLoop.run(() -> {
            AsyncStream<Integer> stream = open(10_000, OverflowPolicy.FAIL);
            blocking(() -> {
                IntStream.range(0, 10_000).forEach(sink::push);
                sink.end();
            });
            Promise<Integer> readByTheNextTurn = immediate().then(_ -> seen.size());
            stream.forEach(seen::add);
            assertThat(await(readByTheNextTurn)).isLessThan(5_000);
        });
        assertThat(seen.size()).isEqualTo(10_000);
    }

    @Test
    void anErrorThatTheReaderMissesIsLogged() {
        IOException afterTheEnd = new IOException("after the end");
        try (var logs = LogCapture.start()) {
            EventLoop.run(() -> {
                AsyncStream<Integer> stream = open(1, OverflowPolicy.FAIL);
                sink.fail(error);
                sink.fail(afterTheEnd);
                stream.close();
                sink.fail(new IOException("caused by the close"));
            });
            assertThat(logs.throwables(Level.WARN)).containsExactly(afterTheEnd, error);
        }
    }

    @Test
    void aSourceMayFinishOrThrowWhileSubscribing() {
        EventLoop.run(() -> {
            AsyncStream<Integer> finished = AsyncStream.fromListener(given -> {
                given.push(1);
                given.end();
                return unsubscribed::incrementAndGet;
            });
            assertThat(unsubscribed).hasValue(1);
            assertThat(finished.toList()).containsExactly(1);
            assertThatThrownBy(() -> AsyncStream.fromListener(_ -> {
                        throw error;
                    }))
                    .isSameAs(error);
            assertThatThrownBy(() -> open(0, OverflowPolicy.FAIL)).hasMessageContaining("at least 1");
        });
        assertThat(unsubscribed).hasValue(1);
    }
}

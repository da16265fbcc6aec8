package dev.loomloop.core.stream;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.core.stream.Rounds.onVirtualTime;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.Action;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Yielder;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import dev.loomloop.core.support.LogCapture;
import dev.loomloop.core.support.ThreadLeaks;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class GeneratorTest {
    private final List<String> trace = new ArrayList<>();
    private final IOException error = new IOException("broken");

    private AsyncStream<Integer> endless(Action cleanUp) {
        return AsyncStream.generate(out -> {
            try {
                for (int i = 0; ; i++) {
                    trace.add("make " + i);
                    out.emit(i);
                }
            } finally {
                shield(() -> sleep(1000));
                cleanUp.run();
            }
        });
    }

    private void fail() throws IOException {
        throw error;
    }

    @Test
    void neverWorksAheadAndCloseWaitsForFinally() throws Exception {
        try (var _ = ThreadLeaks.watch()) {
            onVirtualTime(() -> {
                try (AsyncStream<Integer> numbers = endless(() -> trace.add("finally"))) {
                    sleep(10);
                    trace.add("start");
                    for (int n : numbers) {
                        sleep(10);
                        trace.add("use " + n);
                        if (n == 1) {
                            break;
                        }
                    }
                }
                trace.add("closed");
            });
        }
        assertThat(trace).containsExactly("start", "make 0", "use 0", "make 1", "use 1", "finally", "closed");
    }

    @Test
    void worksAheadOnlyAsFarAsItMayAndFailsAfterItsItems() throws Exception {
        onVirtualTime(() -> {
            List<Integer> emitted = new ArrayList<>();
            AsyncStream<Integer> numbers = AsyncStream.generate(3, out -> {
                for (int i = 1; i <= 6; i++) {
                    out.emit(i);
                    emitted.add(i);
                }
                fail();
            });
            assertThatThrownBy(() -> numbers.forEach(n -> {
                        sleep(10);
                        trace.add(n + " of " + emitted.size());
                    }))
                    .isSameAs(error);
            assertThatThrownBy(() -> AsyncStream.generate(-1, _ -> {})).hasMessageContaining("negative");
        });
        assertThat(trace).containsExactly("1 of 4", "2 of 5", "3 of 6", "4 of 6", "5 of 6", "6 of 6");
    }

    @Test
    void oneThatIsNeverReadNeverStarts() {
        EventLoop.run(() -> endless(() -> trace.add("finally")).close());
        assertThat(trace).isEmpty();
    }

    @Test
    void aFailureFollowsTheItems() {
        EventLoop.run(() -> {
            AsyncStream<String> items = AsyncStream.generate(out -> {
                out.emit("a");
                out.emit(null);
                fail();
            });
            assertThatThrownBy(() -> items.forEach(trace::add)).isSameAs(error).hasNoSuppressedExceptions();
        });
        assertThat(trace).containsExactly("a", null);
    }

    @Test
    void aFailureInFinallyComesOutOfClose() throws Exception {
        onVirtualTime(
                () -> assertThatThrownBy(endless(this::fail).take(1)::toList).isSameAs(error));
    }

    @Test
    void afterAPlainCallbacksCloseThatFailureIsUncaught() {
        assertThatThrownBy(() -> onVirtualTime(() -> {
                    AsyncStream<Integer> numbers = endless(this::fail);
                    numbers.iterator().next();
                    setTimeout(numbers::close, 1);
                    sleep(10);
                }))
                .isSameAs(error);
    }

    @Test
    void abortingTheReaderUnwindsAGeneratorThatWaitsElsewhere() throws Exception {
        onVirtualTime(() -> {
            AsyncStream<String> stuck = AsyncStream.generate(_ -> {
                try {
                    await(Promise.withResolvers().promise());
                } finally {
                    trace.add("finally");
                }
            });
            assertThatThrownBy(() -> withTimeout(Duration.ofSeconds(1), stuck::toList))
                    .isInstanceOf(DeadlineException.class);
            assertThat(trace).containsExactly("finally");
        });
    }

    @Test
    void anInterruptOfTheWaitingEmitterReachesTheReader() {
        EventLoop.run(() -> {
            CompletableFuture<Void> unwound = new CompletableFuture<>();
            Iterator<Thread> emitters = AsyncStream.<Thread>generate(out -> {
                        try {
                            while (true) {
                                out.emit(Thread.currentThread());
                            }
                        } finally {
                            unwound.complete(null);
                        }
                    })
                    .iterator();
            emitters.next().interrupt();
            await(unwound);
            assertThatThrownBy(emitters::next)
                    .isInstanceOf(AbortException.class)
                    .hasCauseInstanceOf(InterruptedException.class);
        });
    }

    @Test
    void closingEndsAnotherBodysRead() throws Exception {
        onVirtualTime(() -> {
            AsyncStream<String> slow = AsyncStream.generate(out -> {
                out.emit("a");
                sleep(Duration.ofDays(1));
                out.emit("b");
            });
            Promise<List<String>> reader = async(slow::toList);
            sleep(10);
            slow.close();
            assertThat(await(reader)).containsExactly("a");
        });
    }

    @Test
    void severalBodiesMayEmit() {
        List<Integer> items = EventLoop.run(() -> AsyncStream.<Integer>generate(out -> await(Promise.all(
                        async(() -> List.of(1, 3, 5).forEach(out::emit)),
                        async(() -> List.of(2, 4, 6).forEach(out::emit)))))
                .toList());
        assertThat(items).containsExactly(1, 2, 3, 4, 5, 6);
    }

    @Test
    void anEmitThatTimesOutThrowsOnlyIfItsItemWasNotDelivered() throws Exception {
        onVirtualTime(() -> {
            AsyncStream<String> items = AsyncStream.generate(out -> {
                withTimeout(Duration.ofMillis(10), () -> out.emit("delivered"));
                assertThatThrownBy(() -> withTimeout(Duration.ofMillis(10), () -> out.emit("withdrawn")))
                        .isInstanceOf(DeadlineException.class);
                out.emit("last");
            });
            for (String item : items) {
                trace.add(item);
                sleep(100);
            }
        });
        assertThat(trace).containsExactly("delivered", "last");
    }

    @Test
    void emitIsRefusedAfterTheEndAndOffTheLoop() {
        EventLoop.run(() -> {
            List<Yielder<String>> escaped = new ArrayList<>();
            assertThat(AsyncStream.<String>generate(escaped::add).toList()).isEmpty();
            Yielder<String> out = escaped.getFirst();
            assertThatThrownBy(() -> out.emit("late")).hasMessageContaining("has ended");
            assertThatThrownBy(() -> blocking(() -> out.emit("foreign"))).hasMessageContaining("belongs to");
        });
    }

    @Test
    void closingTheLoopUnwindsGeneratorAndReader() throws Exception {
        CountDownLatch reading = new CountDownLatch(1);
        try (var logs = LogCapture.start()) {
            try (EventLoop loop = EventLoop.builder().clock(new VirtualClock()).start()) {
                var _ = loop.submit(() -> {
                    endless(() -> trace.add("finally")).iterator().next();
                    reading.countDown();
                    return await(Promise.withResolvers().promise());
                });
                reading.await();
            }
            assertThat(logs.messages(Level.WARN)).isEmpty();
        }
        assertThat(trace).containsExactly("make 0", "finally");
    }
}

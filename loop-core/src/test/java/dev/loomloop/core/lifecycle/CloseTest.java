package dev.loomloop.core.lifecycle;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.setInterval;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.Action;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.LogCapture;
import dev.loomloop.core.support.ThreadLeaks;
import dev.loomloop.core.support.Trace;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CloseTest {
    private final Trace trace = new Trace();
    private ThreadLeaks leaks = ThreadLeaks.watch();

    @AfterEach
    void leavesNoThread() {
        leaks.close();
    }

    @Test
    void isIdempotentAndRefusesLaterWork() {
        var loop = EventLoop.start();
        loop.close();
        loop.close();

        assertThatThrownBy(() -> loop.execute(() -> {}))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("closed");
        assertThatThrownBy(() -> loop.submit(() -> 1)).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void theFinallyBlocksOfAThousandBodiesAllRunOneAtATimeAndMayWait() throws Exception {
        var inside = new AtomicInteger();
        var alone = new AtomicInteger();
        Action body = () -> {
            try {
                await(Trace.never());
            } finally {
                shield(() -> sleep(1));
                inside.incrementAndGet();
                Thread.sleep(0, 1);
                alone.addAndGet(inside.getAndDecrement() == 1 ? 1 : 0);
            }
        };
        try (var logs = LogCapture.start()) {
            try (var loop = EventLoop.start()) {
                loop.submit(() -> IntStream.range(0, 1_000).forEach(_ -> async(body)))
                        .get();
            }

            assertThat(alone).hasValue(1_000);
            assertThat(logs.messages(Level.ERROR)).isEmpty();
        }
    }

    @Test
    void waitsForOperationsInFlightButNotForTimers() throws Exception {
        try (var loop = EventLoop.start()) {
            loop.submit(() -> {
                        setInterval(() -> {}, 1);
                        setTimeout(trace.logs("timer"), ofHours(1));
                        offload(() -> Thread.sleep(50)).thenAccept(_ -> trace.log("completed"));
                    })
                    .get();
        }

        assertThat(trace.lines()).containsExactly("completed");
    }

    @Test
    void waitersOnOtherThreadsGetAnError() throws Exception {
        CompletableFuture<?> body;
        CompletableFuture<?> promise;
        try (var loop = EventLoop.start()) {
            body = loop.submit(() -> sleep(ofHours(1)));
            promise = loop.submit(() -> Trace.never().toCompletableFuture()).get();
        }

        assertThat(body.exceptionNow()).isInstanceOf(AbortException.class);
        assertThat(promise.exceptionNow()).hasMessageContaining("loop");
    }

    @Test
    void aBodyThatOutlastsTheGracePeriodIsReported() throws Exception {
        try (var logs = LogCapture.start()) {
            CompletableFuture<?> stuck;
            try (var loop = EventLoop.builder().closeGrace(ofMillis(30)).start()) {
                stuck = loop.submit(CloseTest::stuckInAShield);
                loop.submit(() -> {}).get();
            }

            assertThat(stuck).isCompletedExceptionally();
            assertThat(logs.messages(Level.WARN)).anyMatch(message -> message.contains("stuckInAShield"));
        }
        leaks = ThreadLeaks.watch(); // Nothing can end that body's thread.
    }

    private static void stuckInAShield() {
        shield(() -> sleep(ofHours(1)));
    }

    @Test
    void aBodyMayCloseItsOwnLoop() throws Exception {
        try (var loop = EventLoop.start()) {
            var closer = loop.submit(() -> {
                loop.close();
                sleep(ofHours(1));
            });

            assertThatThrownBy(closer::get).hasCauseInstanceOf(AbortException.class);
        }
    }

    @Test
    void whateverIsAcceptedWhileItClosesIsRunOrFailed() throws Exception {
        for (int round = 0; round < 50; round++) {
            var loop = EventLoop.start();
            var unrun = new AtomicInteger();
            var futures = new ConcurrentLinkedQueue<CompletableFuture<?>>();
            var producing = new CountDownLatch(1);
            var producer = CompletableFuture.runAsync(
                    () -> {
                        for (int i = 0; i < 500; i++) {
                            loop.execute(unrun::decrementAndGet);
                            unrun.incrementAndGet();
                            producing.countDown();
                            futures.add(loop.submit(() -> sleep(1)));
                        }
                    },
                    Thread.ofPlatform()::start);
            producing.await();
            loop.close();
            Throwable refusal = producer.handle((_, error) -> error).get();

            if (refusal != null) {
                assertThat(refusal).hasCauseInstanceOf(RejectedExecutionException.class);
            }
            assertThat(unrun).hasValue(0);
            assertThat(futures).allMatch(CompletableFuture::isDone);
        }
    }

    @Test
    void offloadedWorkThatOutlastsTheGracePeriodIsInterruptedAndReported() throws Exception {
        var ended = new CountDownLatch(1);
        try (var logs = LogCapture.start()) {
            try (var loop = EventLoop.builder().closeGrace(ofMillis(30)).start()) {
                loop.submit(() -> {
                            offload(() -> {
                                try {
                                    new CountDownLatch(1).await();
                                } finally {
                                    ended.countDown();
                                }
                            });
                        })
                        .get();
            }

            assertThat(logs.messages(Level.WARN)).anyMatch(message -> message.contains("offload"));
            assertThat(ended.await(10, TimeUnit.SECONDS)).isTrue();
        }
    }
}

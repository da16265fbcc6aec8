package dev.loomloop.core.lifecycle;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.setTimeout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Phase;
import dev.loomloop.api.Phases;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.ChildJvm;
import dev.loomloop.core.support.LogCapture;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StartedLoopTest {
    @Test
    void errorsAreLoggedAndTheLoopGoesOn() throws Exception {
        var uncaught = new IllegalStateException("uncaught");
        var unhandled = new IOException("unhandled");
        try (var logs = LogCapture.start();
                var loop = EventLoop.start()) {
            loop.execute(() -> {
                throw uncaught;
            });
            loop.execute(() -> Promise.reject(unhandled));

            assertThat(loop.submit(() -> "goes on").get()).isEqualTo("goes on");
            assertThat(logs.throwables(Level.ERROR)).containsExactly(uncaught, unhandled);
        }
    }

    @Test
    void aSubmittedBodyStartsInPollAndFailsItsFutureWithTheOriginal() throws Exception {
        var failure = new IOException();
        try (var loop = EventLoop.start()) {
            assertThat(loop.submit(() -> Phases.current()).get()).isEqualTo(Phase.POLL);
            assertThat(loop.submit(() -> Loop.current()).get()).isSameAs(loop);
            assertThatThrownBy(loop.submit(() -> await(Promise.reject(failure)))::get)
                    .cause()
                    .isSameAs(failure);
        }
    }

    @Test
    void eachThreadsTasksRunOnceAndInOrder() throws Exception {
        int tasks = 30_000;
        List<List<Integer>> seen = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        try (var loop = EventLoop.start();
                var producers = Executors.newFixedThreadPool(seen.size())) {
            seen.forEach(mine ->
                    producers.execute(() -> IntStream.range(0, tasks).forEach(i -> loop.execute(() -> mine.add(i)))));
        }

        List<Integer> expected = IntStream.range(0, tasks).boxed().toList();
        assertThat(seen).allMatch(expected::equals);
    }

    @Test
    void noWakeUpIsLostAsTheLoopFallsAsleep() throws Exception {
        var random = new Random(1);
        var ran = new Semaphore(0);
        try (var loop = EventLoop.start()) {
            for (int i = 0; i < 2_000; i++) {
                long until = System.nanoTime() + random.nextInt(100_000);
                while (System.nanoTime() < until) {
                    Thread.onSpinWait();
                }
                loop.execute(ran::release);
                assertThat(ran.tryAcquire(20, TimeUnit.SECONDS)).isTrue();
            }
        }
    }

    @Test
    void aBodyCanAwaitAnotherLoop() throws Exception {
        try (var first = EventLoop.start();
                var second = EventLoop.start()) {
            assertThat(first.submit(() -> await(second.submit(() -> await(first.submit(() -> "round trip")))))
                            .get())
                    .isEqualTo("round trip");
        }
    }

    @Test
    void aLoopStartedFromAnotherOutlivesIt() throws Exception {
        try (EventLoop inner = EventLoop.run(() -> EventLoop.start())) {
            assertThat(inner.submit(() -> await(delay(1).then(_ -> "alive"))).get())
                    .isEqualTo("alive");
        }
    }

    @Test
    void aFullQueueRefusesWorkAndLosesNone() throws Exception {
        var ran = new AtomicInteger();
        try (var loop = EventLoop.builder().queueLimit(10).start()) {
            loop.submit(() -> {
                        IntStream.range(0, 10).forEach(_ -> loop.execute(ran::incrementAndGet));
                        assertThatThrownBy(() -> loop.execute(ran::incrementAndGet))
                                .isInstanceOf(RejectedExecutionException.class)
                                .hasMessageContaining("queueLimit");
                    })
                    .get();
        }

        assertThat(ran).hasValue(10);
    }

    @Test
    void manyWaitingBodiesAreReportedOnceBySite() throws Exception {
        try (var logs = LogCapture.start();
                var loop = EventLoop.builder().waitingBodyWarning(50).start()) {
            loop.submit(() -> IntStream.range(0, 60).forEach(_ -> async(StartedLoopTest::leaksHere)))
                    .get();

            assertThat(logs.messages(Level.WARN))
                    .singleElement()
                    .asString()
                    .containsOnlyOnce("leaksHere")
                    .contains("49");
        }
    }

    private static void leaksHere() {
        await(Trace.never());
    }

    @Test
    void anOpenLoopKeepsTheJvmRunning() throws Exception {
        assertThat(ChildJvm.of(MainReturnsFirst.class).run().successfulOutput()).contains("timer ran");
    }

    static final class MainReturnsFirst {
        static void main() {
            var loop = EventLoop.start();
            loop.execute(() -> setTimeout(
                    () -> {
                        System.out.println("timer ran");
                        loop.close();
                    },
                    100));
        }
    }
}

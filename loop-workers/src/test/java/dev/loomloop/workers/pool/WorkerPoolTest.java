package dev.loomloop.workers.pool;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setInterval;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AsyncLocal;
import dev.loomloop.api.Promise;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.ThreadLeaks;
import dev.loomloop.workers.Worker;
import dev.loomloop.workers.memory.ArrayBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkerPoolTest {
    private static int workerId() {
        return Worker.current().id();
    }

    @Test
    void servesManyLoopsAndPlainThreadsAndLeavesNothingBehind() throws Exception {
        try (var _ = ThreadLeaks.watch();
                var pool = WorkerPool.builder().size(2).queueLimit(4).build();
                EventLoop one = EventLoop.start();
                EventLoop two = EventLoop.start()) {
            Callable<Integer> sum = () -> await(Promise.all(IntStream.range(0, 20)
                            .mapToObj(_ -> async(() -> IntStream.range(0, 50)
                                    .map(i -> pool.call(i, n -> 2 * n))
                                    .sum()))
                            .toList()))
                    .stream()
                    .reduce(0, Integer::sum);
            var sums = List.of(one.submit(sum), two.submit(sum));
            assertThat(List.of(sums.get(0).get(), sums.get(1).get())).containsOnly(49_000);
            assertThat(pool.submit("a", text -> text + "b").get()).isEqualTo("ab");
            PoolStatistics statistics = pool.statistics();
            assertThat(List.of(statistics.completed(), statistics.refused(), statistics.workersStarted()))
                    .containsExactly(2_001L, 0L, 2L);
            assertThat(statistics.runTime()).isPositive();
        }
    }

    @Test
    void aTaskMayAwaitAndHasTheCallersContextAndClones() {
        AsyncLocal<String> local = new AsyncLocal<>();
        try (var pool =
                WorkerPool.builder(() -> new ArrayList<String>()).size(1).build()) {
            EventLoop.run(() -> {
                List<String> input = new ArrayList<>(List.of("input"));
                Promise<List<String>> result = local.run(
                                "context",
                                () -> List.of(pool.run(input, words -> {
                                    sleep(1);
                                    pool.state().addAll(words);
                                    pool.state().add(local.get());
                                    return (List<String>) pool.state();
                                })))
                        .getFirst();
                input.clear();
                await(result).clear();
                assertThat(pool.call(() -> pool.state())).containsExactly("input", "context");
                assertThatThrownBy(pool::state).hasMessageContaining("is for the tasks of");
            });
        }
    }

    @Test
    void aStreamThatATaskLeavesOpenIsClosedWithTheTask() {
        AtomicBoolean released = new AtomicBoolean();
        try (var pool = WorkerPool.builder().build()) {
            var first = pool.submit(() -> AsyncStream.<Integer>fromListener(sink -> {
                        sink.push(1);
                        return () -> released.set(true);
                    })
                    .iterator()
                    .next());
            assertThat(first.join()).isEqualTo(1);
            assertThat(released).isTrue();
        }
    }

    @Test
    void buffersMoveBothWays() {
        byte[] bytes = new byte[4];
        try (var pool = WorkerPool.builder().build()) {
            ArrayBuffer buffer = ArrayBuffer.wrap(bytes);
            ArrayBuffer back =
                    pool.withTransfer(buffer).submit(buffer, pool::transfer).join();
            assertThat(buffer.isDetached()).isTrue();
            assertThat(back.detach()).isSameAs(bytes);
        }
    }

    @Test
    void aFullQueueRefusesRunAndMakesCallWait() {
        CountDownLatch gate = new CountDownLatch(1);
        try (var pool = WorkerPool.builder().size(1).queueLimit(1).build()) {
            EventLoop.run(() -> {
                pool.run(() -> gate.await(1, TimeUnit.MINUTES));
                pool.run(() -> "queued");
                ArrayBuffer kept = new ArrayBuffer(1);
                assertThatThrownBy(() -> await(pool.withTransfer(kept).run(kept, _ -> 1)))
                        .isInstanceOf(RejectedExecutionException.class);
                assertThat(kept.isDetached()).isFalse();
                Promise<String> patient = async(() -> pool.call(() -> "waited"));
                Promise<Void> room = async(pool::awaitRoom);
                assertThat(pool.statistics())
                        .extracting("running", "queued", "refused")
                        .containsExactly(1, 1, 1L);
                gate.countDown();
                assertThat(await(patient)).isEqualTo("waited");
                await(room);
            });
        }
    }

    @Test
    void equalKeysMeetOneWorkerInOrderAndEachWorkerCanBeReached() {
        try (var pool = WorkerPool.builder(AtomicInteger::new).size(3).build()) {
            EventLoop.run(() -> {
                List<Promise<Integer>> counts = IntStream.range(0, 50)
                        .mapToObj(_ ->
                                pool.withKey("customer").run(() -> pool.state().incrementAndGet()))
                        .toList();
                assertThat(await(Promise.all(counts))).isSorted().endsWith(50);
                assertThat(await(pool.runOnEach(() -> pool.state().get()))).containsExactlyInAnyOrder(0, 0, 50);
            });
        }
    }

    @Test
    void growsToTheMaximumAndShrinksToTheMinimum() {
        AtomicInteger tornDown = new AtomicInteger();
        CyclicBarrier together = new CyclicBarrier(3);
        try (var pool = WorkerPool.builder()
                .maxSize(3)
                .idleTimeout(Duration.ofMillis(5))
                .tearDown(_ -> {
                    sleep(1);
                    tornDown.incrementAndGet();
                })
                .build()) {
            Stream.generate(() -> pool.submit(() -> together.await()))
                    .limit(6)
                    .toList()
                    .forEach(CompletableFuture::join);
            Eventually.holds(
                    "two workers have left",
                    () -> tornDown.get() >= 2 && pool.statistics().workers() == 1);
        }
    }

    @Test
    void recyclesAWorkerAfterItsTasks() {
        try (var pool = WorkerPool.builder().size(1).tasksPerWorker(2).build()) {
            var ids = Stream.generate(() -> pool.submit(WorkerPoolTest::workerId))
                    .limit(6)
                    .toList();
            assertThat(ids.stream().map(CompletableFuture::join).distinct()).hasSize(3);
        }
    }

    @Test
    void closeFinishesTheQueueAndTearsDownWithoutBlockingTheLoop() {
        CountDownLatch gate = new CountDownLatch(1);
        List<String> events = new CopyOnWriteArrayList<>();
        var pool =
                WorkerPool.builder(() -> "state").size(1).tearDown(events::add).build();
        EventLoop.run(() -> {
            pool.run(() -> gate.await(1, TimeUnit.MINUTES));
            pool.run(() -> {
                setInterval(() -> {}, 1);
                return events.add("queued task");
            });
            setImmediate(gate::countDown);
            pool.close();
            assertThat(events).containsExactly("queued task", "state");
            assertThatThrownBy(() -> pool.call(() -> 1)).isInstanceOf(RejectedExecutionException.class);
        });
        pool.close();
    }

    @Test
    void badSettingsAreRefusedByName() {
        assertThatThrownBy(() -> WorkerPool.builder().minSize(3).maxSize(2).build())
                .hasMessageContaining("minSize 3");
        assertThatThrownBy(() -> WorkerPool.builder().maxSize(Integer.MAX_VALUE).build())
                .hasMessageContaining("4096");
        assertThatThrownBy(() -> WorkerPool.builder().queueLimit(0)).hasMessageContaining("queueLimit");
    }
}

package dev.loomloop.workers.pool;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.queueMicrotask;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.LogCapture;
import dev.loomloop.core.support.ThreadLeaks;
import dev.loomloop.workers.DataCloneException;
import dev.loomloop.workers.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PoolFailureTest {
    private final IOException failure = new IOException("failure");
    private final CountDownLatch running = new CountDownLatch(1);

    private int spin() {
        running.countDown();
        while (true) {
            Worker.checkpoint();
        }
    }

    private int fail() throws IOException {
        throw failure;
    }

    @Test
    void aFailedTaskLeavesItsWorkerInPlace() {
        try (var pool = WorkerPool.builder().size(1).build()) {
            EventLoop.run(() -> {
                assertThatThrownBy(() -> pool.call(this::fail)).isSameAs(failure);
                assertThatThrownBy(() -> pool.call(() -> new Object())).isInstanceOf(DataCloneException.class);
                assertThatThrownBy(() -> pool.call(new Object(), _ -> 1)).isInstanceOf(DataCloneException.class);
                assertThatThrownBy(() -> pool.call(() -> Promise.resolve(1))).hasMessageContaining("await it");
                assertThat(pool.statistics())
                        .extracting("failed", "workersStarted")
                        .containsExactly(3L, 1L);
            });
        }
    }

    @Test
    void abortingQueuedAndRunningTasksStrandsNoOther() throws Exception {
        AtomicInteger tornDown = new AtomicInteger();
        try (var _ = ThreadLeaks.watch();
                var logs = LogCapture.start();
                var pool = WorkerPool.builder()
                        .size(1)
                        .tearDown(_ -> tornDown.incrementAndGet())
                        .build()) {
            EventLoop.run(() -> {
                AbortController first = new AbortController();
                AbortController second = new AbortController();
                Promise<Integer> spinning = pool.withSignal(first.signal()).run(this::spin);
                Promise<Integer> queued = pool.withSignal(second.signal()).run(this::fail);
                Promise<String> keyed = pool.withKey(1).run(() -> "keyed");
                Promise<String> plain = pool.run(() -> "plain");
                blocking(() -> running.await());
                second.abort();
                assertThatThrownBy(() -> await(queued)).isInstanceOf(AbortException.class);
                first.abort();
                assertThatThrownBy(() -> await(spinning)).isInstanceOf(AbortException.class);
                assertThat(await(keyed) + await(plain)).isEqualTo("keyedplain");
                assertThatThrownBy(() -> withTimeout(Duration.ofMillis(20), () -> pool.call(this::spin)))
                        .isInstanceOf(DeadlineException.class);
                assertThat(pool.call(() -> "alive")).isEqualTo("alive");
            });
            pool.submit(this::spin).cancel(true);
            pool.close();
            assertThat(pool.statistics().aborted()).isEqualTo(4);
            assertThat(tornDown.get()).isGreaterThanOrEqualTo(2);
            assertThat(logs.messages(Level.WARN)).isEmpty();
        }
    }

    @Test
    void aTimeoutCountsFromTheStartOfTheTask() throws Exception {
        try (var pool = WorkerPool.builder().size(1).build()) {
            var slow = pool.withTimeout(Duration.ofMillis(700)).submit(this::spin);
            var quick = pool.withTimeout(Duration.ofMillis(600)).submit(() -> "in time");
            assertThatThrownBy(slow::get).hasCauseInstanceOf(DeadlineException.class);
            assertThat(quick.get()).isEqualTo("in time");
        }
    }

    @Test
    void aCrashFailsItsTaskAndTheWorkerIsReplaced() {
        try (var pool = WorkerPool.builder().size(1).build()) {
            var crashed = pool.submit(() -> {
                setImmediate(this::fail);
                sleep(60_000);
                return 0;
            });
            var exited = pool.submit(() -> {
                Worker.current().exit(9);
                return 0;
            });
            var next = pool.submit(() -> "served");
            assertThatThrownBy(crashed::join)
                    .cause()
                    .isInstanceOf(WorkerExitException.class)
                    .cause()
                    .isSameAs(failure);
            assertThatThrownBy(exited::join).hasMessageContaining("code 9");
            assertThat(next.join()).isEqualTo("served");
        }
    }

    @Test
    void aCrashBetweenTasksIsLoggedAndFailsNone() {
        CountDownLatch queued = new CountDownLatch(1);
        try (var logs = LogCapture.start();
                var pool = WorkerPool.builder().size(1).build()) {
            pool.submit(() -> {
                queued.await();
                queueMicrotask(this::fail);
                return 0;
            });
            var next = pool.submit(() -> "served");
            queued.countDown();
            assertThat(next.join()).isEqualTo("served");
            Eventually.holds(
                    "the crash is logged", () -> logs.throwables(Level.WARN).contains(failure));
        }
    }

    @Test
    void aSetUpThatAlwaysFailsFailsEachTaskAndDoesNotSpin() {
        try (var pool = WorkerPool.builder(this::fail).minSize(0).maxSize(1).build()) {
            for (var task : List.of(pool.submit(() -> 1), pool.submit(() -> 2))) {
                assertThatThrownBy(task::join).rootCause().isSameAs(failure);
            }
            assertThat(pool.statistics().workersStarted()).isEqualTo(2);
        }
    }

    @Test
    void aFailedTeardownIsLogged() {
        try (var logs = LogCapture.start()) {
            WorkerPool.builder().tearDown(_ -> fail()).build().close();
            assertThat(logs.throwables(Level.WARN)).containsExactly(failure);
        }
    }

    @Test
    void theCloseTimeoutAbortsWhatIsLeft() throws Exception {
        var pool =
                WorkerPool.builder().size(1).closeTimeout(Duration.ofMillis(10)).build();
        var tasks = List.of(pool.submit(this::spin), pool.submit(() -> 1));
        running.await();
        pool.close();
        tasks.forEach(task -> assertThatThrownBy(task::join).hasCauseInstanceOf(AbortException.class));
    }

    @Test
    void everyTaskEndsExactlyOnceWhenAbortsRaceWithCompletion() {
        SplittableRandom random = new SplittableRandom(5);
        var pool = WorkerPool.builder().size(2).build();
        try (pool) {
            for (int i = 0; i < 300; i++) {
                var doomed = pool.submit(i, n -> n);
                var spared = pool.withKey(i).submit(i, n -> n);
                IntStream.range(0, random.nextInt(2_000)).forEach(_ -> Thread.onSpinWait());
                doomed.cancel(true);
                assertThat(spared.join()).isEqualTo(i);
            }
        }
        assertThat(pool.statistics().completed() + pool.statistics().aborted()).isEqualTo(600);
    }
}

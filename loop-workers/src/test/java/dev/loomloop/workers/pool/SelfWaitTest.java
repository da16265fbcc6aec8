package dev.loomloop.workers.pool;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.Action;
import dev.loomloop.api.Promise;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.LogCapture;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Tasks that use their own pool. */
class SelfWaitTest {
    private final List<WorkerPool<?>> pools = new ArrayList<>();

    private WorkerPool<?> pool(int size, int queueLimit) {
        pools.add(WorkerPool.builder().size(size).queueLimit(queueLimit).build());
        return pools.getLast();
    }

    @AfterEach
    void destroyPools() {
        pools.forEach(pool -> pool.destroy().join());
    }

    private static void assertDeadlock(CompletableFuture<?> outer) {
        assertThatThrownBy(() -> outer.get(20, TimeUnit.SECONDS))
                .rootCause()
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("waits for its own pool");
    }

    @Test
    void aCallThatNoWorkerCanServeFailsAndThePoolGoesOn() {
        WorkerPool<?> pool = pool(1, 10);
        assertDeadlock(pool.submit(() -> pool.call(() -> 1)));
        assertThat(pool.submit(() -> "served").join()).isEqualTo("served");
        assertThat(pool.statistics().workersStarted()).isEqualTo(1);
    }

    @Test
    void aWaitForRoomThatNoWorkerCanMakeFails() {
        WorkerPool<?> pool = pool(1, 1);
        for (Action wait : List.<Action>of(pool::awaitRoom, () -> pool.call(() -> 1))) {
            CompletableFuture<Integer> filler = new CompletableFuture<>();
            assertDeadlock(pool.submit(() -> {
                pool.submit(() -> filler.complete(1));
                wait.run();
                return 0;
            }));
            assertThat(filler.join()).isEqualTo(1);
        }
    }

    @Test
    void aWaitOnAPromiseOrAFutureFailsButWhatNobodyWaitsForIsSpared() {
        WorkerPool<?> sparing = pool(1, 10);
        CountDownLatch gate = new CountDownLatch(1);
        CompletableFuture<String> followUp = new CompletableFuture<>();
        sparing.submit(() -> {
            sparing.submit(() -> followUp.complete("ran"));
            return gate.await(1, TimeUnit.MINUTES);
        });
        Stream.<Function<WorkerPool<?>, Object>>of(
                        pool -> await(Promise.all(List.of(pool.run(() -> 1), pool.run(() -> 2)))),
                        pool -> await(pool.runOnEach(() -> 1)),
                        pool -> pool.submit(() -> 1).join())
                .map(wait -> {
                    WorkerPool<?> pool = pool(1, 10);
                    return pool.submit(() -> wait.apply(pool));
                })
                .toList()
                .forEach(SelfWaitTest::assertDeadlock);
        gate.countDown();
        assertThat(followUp).succeedsWithin(Duration.ofSeconds(20)).isEqualTo("ran");
    }

    /** From outside, the first two look just like the last two. */
    @Test
    void aWaitThatCanOnlyBeGuessedIsWarnedOfAndNothingFails() {
        CompletableFuture<Object> gate = new CompletableFuture<>();
        List<Function<CompletableFuture<String>, Object>> waits = List.of(
                inner -> await(CompletableFuture.anyOf(inner, gate)),
                inner -> CompletableFuture.anyOf(inner, gate).join(),
                _ -> await(gate),
                _ -> gate.join());
        try (LogCapture log = LogCapture.start()) {
            List<CompletableFuture<String>> inners = waits.stream()
                    .map(wait -> {
                        WorkerPool<?> pool = pool(1, 10);
                        CompletableFuture<String> outcome = new CompletableFuture<>();
                        pool.submit(() -> {
                            CompletableFuture<String> inner = pool.submit(() -> "ran");
                            inner.handle((value, error) -> outcome.complete(error == null ? value : "failed"));
                            return wait.apply(inner);
                        });
                        return outcome;
                    })
                    .toList();

            Eventually.holds(
                    "a warning from each pool",
                    () -> log.messages(Level.WARN).stream()
                                    .filter(message -> message.contains("Possible deadlock"))
                                    .count()
                            == waits.size());
            gate.complete("open");

            assertThat(inners.stream().map(CompletableFuture::join)).containsOnly("ran");
        } finally {
            gate.complete("open");
        }
    }

    @Test
    void aTaskThatStartsAnotherAndThenWaitsForSomethingElseIsLeftAlone() {
        CompletableFuture<Void> gate = new CompletableFuture<>();
        CountDownLatch latch = new CountDownLatch(1);
        List<CompletableFuture<String>> followUps = Stream.<Action>of(
                        () -> await(gate),
                        () -> await(offload(() -> latch.await())),
                        gate::join,
                        () -> latch.await(1, TimeUnit.MINUTES))
                .map(wait -> {
                    WorkerPool<?> pool = pool(1, 10);
                    CompletableFuture<String> followUp = new CompletableFuture<>();
                    pool.submit(() -> {
                        pool.run(() -> followUp.complete("ran")).recover(followUp::completeExceptionally);
                        wait.run();
                        return 0;
                    });
                    return followUp;
                })
                .toList();
        outlastTheSearch();
        gate.complete(null);
        latch.countDown();
        assertThat(followUps.stream().map(CompletableFuture::join)).containsOnly("ran");
    }

    /** While its code runs, a task has no timer set. Each pool has a rhythm of its own, so some looks fall just then. */
    @Test
    void aTaskThatWorksAndSleepsInTurnIsLeftAlone() {
        CountDownLatch gate = new CountDownLatch(1);
        List<CompletableFuture<String>> followUps = IntStream.range(0, 16)
                .mapToObj(rhythm -> {
                    WorkerPool<?> pool = pool(1, 10);
                    CompletableFuture<String> followUp = new CompletableFuture<>();
                    pool.submit(() -> {
                        pool.run(() -> followUp.complete("ran")).recover(followUp::completeExceptionally);
                        while (!gate.await(20 + rhythm, TimeUnit.MILLISECONDS)) {
                            sleep(24 + rhythm);
                        }
                        return 0;
                    });
                    return followUp;
                })
                .toList();
        outlastTheSearch();
        gate.countDown();
        assertThat(followUps.stream().map(CompletableFuture::join)).containsOnly("ran");
    }

    /** Two real deadlocks, one after the other, outlast the time that it takes to find one. */
    private void outlastTheSearch() {
        WorkerPool<?> stuck = pool(1, 10);
        for (int i = 0; i < 2; i++) {
            assertDeadlock(stuck.submit(() -> await(stuck.run(() -> 1))));
        }
    }

    @Test
    void aCallInAnotherBodyFailsOnlyIfTheTaskWaitsForIt() {
        CompletableFuture<Void> gate = new CompletableFuture<>();
        WorkerPool<?> sparing = pool(1, 1);
        // The first waits for a worker, and the second for room.
        List<CompletableFuture<String>> followUps = List.of(new CompletableFuture<>(), new CompletableFuture<>());
        sparing.submit(() -> {
            for (CompletableFuture<String> followUp : followUps) {
                async(() -> sparing.call(() -> followUp.complete("ran"))).recover(followUp::completeExceptionally);
            }
            return await(gate);
        });
        WorkerPool<?> calling = pool(1, 1);
        WorkerPool<?> full = pool(1, 1);
        List.of(calling.submit(() -> await(async(() -> calling.call(() -> 1)))), full.submit(() -> {
                    full.submit(() -> 1);
                    return await(async(() -> full.call(() -> 2)));
                }))
                .forEach(SelfWaitTest::assertDeadlock);
        gate.complete(null);
        assertThat(followUps.stream().map(CompletableFuture::join)).containsOnly("ran");
    }

    /** The first refusal frees the worker, which takes one of the others while those are still being refused. */
    @Test
    void endingADeadlockStopsNoTaskThatHasBegun() {
        WorkerPool<?> pool = pool(1, 50_000);
        CountDownLatch gate = new CountDownLatch(1);
        assertDeadlock(pool.submit(() ->
                await(Promise.all(Stream.generate(() -> pool.run(() -> gate.await(1, TimeUnit.MINUTES)))
                        .limit(50_000)
                        .toList()))));
        Eventually.holds("the queue is empty", () -> pool.statistics().queued() == 0);
        gate.countDown();
        assertThat(pool.statistics().workersStarted()).isEqualTo(1);
    }

    @Test
    void ofTwoThatWaitForEachOthersKeyOneFailsThoughAThirdWorkerIsFree() {
        WorkerPool<?> pool = pool(3, 10);
        CyclicBarrier both = new CyclicBarrier(2);
        List<CompletableFuture<String>> outers = IntStream.range(0, 2)
                .mapToObj(key -> pool.withKey(key)
                        .submit(() -> {
                            both.await();
                            return pool.withKey(1 - key).call(() -> "served");
                        })
                        .exceptionally(error -> error.getMessage().substring(0, 8)))
                .toList();
        assertThat(outers.stream().map(CompletableFuture::join)).containsExactlyInAnyOrder("served", "Deadlock");
    }

    @Test
    void aChainOfCallsFailsAtItsEnd() {
        WorkerPool<?> pool = pool(2, 10);
        assertDeadlock(pool.submit(() -> pool.call(() -> pool.call(() -> 1))));
        assertThat(pool.statistics().aborted()).isEqualTo(1);
    }

    @Test
    void waitsThatASlowWorkerWillServeAreLeftAlone() {
        WorkerPool<?> pool = pool(2, 1);
        Callable<Integer> slow = () -> {
            sleep(100);
            return 1;
        };
        var outer = pool.submit(() -> await(Promise.all(
                Stream.generate(() -> async(() -> pool.call(slow))).limit(4).toList())));
        assertThat(outer.join()).containsExactly(1, 1, 1, 1);
    }

    @Test
    void aSetUpCannotUseItsPool() {
        AtomicReference<WorkerPool<?>> self = new AtomicReference<>();
        self.set(WorkerPool.builder(() -> self.get().call(() -> 1))
                .minSize(0)
                .maxSize(1)
                .build());
        pools.add(self.get());
        assertThatThrownBy(() -> self.get().submit(() -> 2).get(20, TimeUnit.SECONDS))
                .hasMessageContaining("until its set-up has returned");
    }
}

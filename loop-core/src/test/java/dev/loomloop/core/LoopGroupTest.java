package dev.loomloop.core;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.Loop;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.ThreadLeaks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LoopGroupTest {
    @Test
    void hasOneLoopPerCoreAndLeavesNoThreads() {
        try (var _ = ThreadLeaks.watch();
                var group = LoopGroup.start()) {
            assertThat(group.loops()).hasSize(Runtime.getRuntime().availableProcessors());
        }
    }

    @Test
    void nextGoesRound() {
        try (var group = LoopGroup.start(3, i -> EventLoop.builder().name("loomloop-shard-" + i))) {
            assertThat(Stream.generate(group::next).limit(4).map(EventLoop::toString))
                    .containsExactly("loomloop-shard-0", "loomloop-shard-1", "loomloop-shard-2", "loomloop-shard-0");
        }
    }

    @Test
    void spreadsKeysThatAreMultiplesOfItsSize() {
        try (var group = LoopGroup.start(4)) {
            Map<EventLoop, Long> keys = IntStream.range(-2_000, 2_000)
                    .mapToObj(i -> group.forKey(4 * i))
                    .collect(Collectors.groupingBy(loop -> loop, Collectors.counting()));
            assertThat(keys.values()).hasSize(4).allMatch(count -> count > 900);
        }
    }

    @Test
    void shardsStateByKeyWithoutLocks() throws Exception {
        try (var group = LoopGroup.start(3)) {
            Supplier<Map<String, Integer>> counts = group.shards(HashMap::new);
            Runnable producer = () -> {
                for (int i = 0; i < 10_000; i++) {
                    String key = "key" + i % 50;
                    group.forKey(key).execute(() -> counts.get().merge(key, 1, Integer::sum));
                }
            };
            Thread other = Thread.ofPlatform().start(producer);
            producer.run();
            other.join();

            List<Integer> all = new ArrayList<>();
            group.submitToEach(() -> Map.copyOf(counts.get()))
                    .forEach(shard -> all.addAll(shard.join().values()));
            assertThat(all).hasSize(50).containsOnly(400);
        }
    }

    @Test
    void refusesAShardOffItsLoops() {
        try (var group = LoopGroup.start(2)) {
            Supplier<Object> shards = group.shards(Object::new);
            assertThatThrownBy(shards::get).hasMessageContaining("forKey");
            assertThatThrownBy(() -> EventLoop.run(shards::get)).hasMessageContaining("forKey");
        }
    }

    @Test
    void closesAllLoopsAtOnce() {
        var group = LoopGroup.start(2);
        var unwinding = List.of(new CompletableFuture<Void>(), new CompletableFuture<Void>());
        var metTheOther = group.submitToEach(() -> {
            int index = group.loops().indexOf(Loop.current());
            try {
                sleep(600_000);
                return false;
            } catch (RuntimeException aborted) {
                unwinding.get(index).complete(null);
                shield(() -> await(unwinding.get(1 - index)));
                return true;
            }
        });
        group.close();
        assertThat(metTheOther).allMatch(CompletableFuture::resultNow);
    }

    @Test
    void closesFromOneOfItsOwnLoops() {
        var group = LoopGroup.start(2);
        group.next().submit(group::close).join();
        assertThat(group.loops()).allMatch(EventLoop::isClosed);
        assertThatThrownBy(() -> group.submitToEach(() -> 1)).isInstanceOf(RejectedExecutionException.class);
        group.close();
    }

    @Test
    void aRefusedSubmissionStopsTheBodiesAlreadyGiven() {
        try (var group = LoopGroup.start(2)) {
            var gate = new CompletableFuture<Void>();
            List<String> ran = new ArrayList<>();
            EventLoop first = group.loops().getFirst();
            first.execute(gate::join);
            group.loops().getLast().close();
            assertThatThrownBy(() -> group.submitToEach(() -> ran.add("body")))
                    .isInstanceOf(RejectedExecutionException.class);
            gate.complete(null);
            assertThat(first.submit(() -> ran).join()).isEmpty();
        }
    }

    @Test
    void aFailedStartClosesTheEarlierLoops() {
        var exited = new CompletableFuture<Void>();
        assertThatThrownBy(() -> LoopGroup.start(
                        2, i -> EventLoop.builder().queueLimit(1 - i).onExit(() -> exited.complete(null))))
                .isInstanceOf(IllegalArgumentException.class);
        Eventually.holds("the first loop has ended", exited::isDone);
        assertThatThrownBy(() -> LoopGroup.start(0)).hasMessageContaining("at least 1");
    }
}

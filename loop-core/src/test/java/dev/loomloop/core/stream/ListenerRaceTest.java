package dev.loomloop.core.stream;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.api.Async.offload;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Promise;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.stream.OverflowPolicy;
import dev.loomloop.api.stream.StreamOverflowException;
import dev.loomloop.api.stream.StreamSink;
import dev.loomloop.core.EventLoop;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Threads push into small buffers under every policy. A lost wake-up shows as a timeout. */
class ListenerRaceTest {
    private static final int SEEDS = 120;
    private static final int PUSHERS = 3;
    private static final int ITEMS = 100;
    private static final List<OverflowPolicy> POLICIES = List.of(OverflowPolicy.values());

    private record Item(int pusher, int number) {}

    @Test
    void everyAcceptedItemIsReadOrCountedAsDropped() {
        try (ExecutorService threads = Executors.newFixedThreadPool(PUSHERS)) {
            try {
                EventLoop.run(() -> IntStream.range(0, SEEDS).forEach(seed -> race(seed, threads)));
            } finally {
                threads.shutdownNow();
            }
        }
    }

    private static void race(int seed, ExecutorService threads) {
        Random random = new Random(seed);
        OverflowPolicy policy = POLICIES.get(seed % POLICIES.size());
        AtomicReference<StreamSink<Item>> sink = new AtomicReference<>();
        AtomicInteger unsubscribed = new AtomicInteger();
        AsyncStream<Item> stream = AsyncStream.fromListener(1 + random.nextInt(40), policy, given -> {
            sink.set(given);
            return unsubscribed::incrementAndGet;
        });
        AtomicInteger running = new AtomicInteger(PUSHERS);
        List<Promise<List<Item>>> pushers = new ArrayList<>();
        for (int i = 0; i < PUSHERS; i++) {
            int pusher = i;
            Random pauses = new Random(random.nextLong());
            pushers.add(offload(() -> push(sink.get(), pusher, pauses, running), threads));
        }

        List<Item> read = new ArrayList<>();
        boolean overflowed = false;
        try {
            for (Item item : stream) {
                read.add(item);
                if (random.nextInt(16) == 0) {
                    await(immediate());
                }
            }
        } catch (StreamOverflowException e) {
            overflowed = true;
        }

        List<Item> accepted =
                await(Promise.all(pushers)).stream().flatMap(List::stream).toList();
        String trial = policy + ", seed " + seed;
        // The sort is stable, so each pusher's items stay in the order in which they were read.
        read.sort((a, b) -> a.pusher() - b.pusher());
        if (policy == OverflowPolicy.DROP_OLDEST) {
            assertThat(accepted.stream().filter(new HashSet<>(read)::contains).toList())
                    .as(trial)
                    .isEqualTo(read);
        } else {
            assertThat(read).as(trial).isEqualTo(accepted);
        }
        boolean accountedFor = read.size() + sink.get().dropped() == PUSHERS * ITEMS;
        assertThat(accountedFor).as(trial).isNotEqualTo(overflowed);
        assertThat(overflowed && policy != OverflowPolicy.FAIL).as(trial).isFalse();
        assertThat(unsubscribed).as(trial).hasValue(1);
    }

    private static List<Item> push(StreamSink<Item> sink, int pusher, Random pauses, AtomicInteger running) {
        List<Item> accepted = new ArrayList<>();
        for (int number = 0; number < ITEMS; number++) {
            Item item = new Item(pusher, number);
            if (sink.push(item)) {
                accepted.add(item);
            }
            for (int spins = pauses.nextInt(60); spins > 0; spins--) {
                Thread.onSpinWait();
            }
        }
        if (running.decrementAndGet() == 0) {
            sink.end();
        }
        return accepted;
    }
}

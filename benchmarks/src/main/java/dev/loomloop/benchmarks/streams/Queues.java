package dev.loomloop.benchmarks.streams;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.benchmarks.harness.Peers.PLAIN_JAVA;
import static dev.loomloop.benchmarks.structure.Sized.sum;

import dev.loomloop.api.stream.AsyncChannel;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.stream.OverflowPolicy;
import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import dev.loomloop.benchmarks.structure.Sized;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;

/** Producers and consumers with a bounded buffer between them. Plain Java is an {@code ArrayBlockingQueue}. */
final class Queues {
    private static final int LISTENER_BUFFER = 1024;
    private static final int PARTIES = 20;

    private Queues() {}

    static List<Workload> workloads() {
        return List.of(
                new Workload("channel-0", "an item from `send` to `receive`, with no buffer", 20_000)
                        .loomloop(OnLoomloop.body(Queues::handedOver)),
                channel(1, 20_000),
                channel(256, 200_000),
                new Workload(
                                "channel-many",
                                "an item through a channel of 16, between 20 senders and 20 receivers",
                                20_000)
                        .loomloop(OnLoomloop.body(operations -> amongMany(PARTIES, operations / PARTIES))),
                new Workload("channel-drain", "`trySend` of one of 100 items, and its share of a `drain`", 200_000)
                        .loomloop(Sized.repeat(100, Queues::drained)),
                new Workload(
                                "listener-overflow",
                                "a push into a full buffer of 1,000, which drops the oldest item",
                                200_000)
                        .loomloop(OnLoomloop.body(operations -> overflowing(1_000, operations))),
                listener(
                        "listener-stream",
                        "an item that another thread pushes, waiting when 1,024 are unread",
                        1,
                        Thread.ofPlatform()),
                listener("listener-stream-many", "the same from 1,000 virtual threads", 1_000, Thread.ofVirtual()));
    }

    private static Workload listener(String name, String description, int producers, Thread.Builder threads) {
        return new Workload(name, description, 200_000)
                .loomloop(OnLoomloop.body(operations -> fromThreads(LISTENER_BUFFER, producers, threads, operations)))
                .peer(PLAIN_JAVA, _ -> blockingQueue(LISTENER_BUFFER, producers, threads));
    }

    private static Workload channel(int capacity, int batch) {
        return new Workload(
                        "channel-" + capacity,
                        "an item through a channel of that capacity; in JavaScript a `PassThrough`",
                        batch)
                .loomloop(OnLoomloop.body(operations -> sum(fedChannel(capacity, operations))))
                .peer(PLAIN_JAVA, _ -> blockingQueue(capacity, 1, Thread.ofVirtual()));
    }

    private static int handedOver(int operations) {
        AsyncChannel<Integer> channel = fedChannel(0, operations);
        int completed = 0;
        for (int i = 0; i < operations; i++) {
            completed += channel.receive();
        }
        return completed;
    }

    private static AsyncChannel<Integer> fedChannel(int capacity, int items) {
        AsyncChannel<Integer> channel = new AsyncChannel<>(capacity);
        var _ = async(() -> {
            try (channel) {
                for (int i = 0; i < items; i++) {
                    channel.send(1);
                }
            }
        });
        return channel;
    }

    static int amongMany(int parties, int itemsEach) {
        AsyncChannel<Integer> channel = new AsyncChannel<>(16);
        return Sized.bodies(parties, () -> sum(channel), () -> {
            try (channel) {
                Sized.bodies(parties, () -> {
                    for (int i = 0; i < itemsEach; i++) {
                        channel.send(1);
                    }
                    return itemsEach;
                });
            }
        });
    }

    static int drained(int size) {
        AsyncChannel<Integer> channel = new AsyncChannel<>(size);
        for (int i = 0; i < size; i++) {
            channel.trySend(1);
        }
        return sum(channel.drain());
    }

    /** Fills the buffer, pushes that many items more, reads the rest, and returns how many were dropped. */
    static int overflowing(int capacity, int excess) {
        int[] dropped = {0};
        int kept = sum(AsyncStream.<Integer>fromListener(capacity, OverflowPolicy.DROP_OLDEST, sink -> {
            for (int i = 0; i < capacity + excess; i++) {
                sink.push(1);
            }
            sink.end();
            dropped[0] = (int) sink.dropped();
            return () -> {};
        }));
        return dropped[0] + kept - capacity;
    }

    /** Each thread pushes one item, so most of them wait. */
    static int blockedPushers(int size) {
        return fromThreads(16, size, Thread.ofVirtual(), size);
    }

    private static int fromThreads(int capacity, int producers, Thread.Builder threads, int operations) {
        AtomicInteger running = new AtomicInteger(producers);
        return sum(AsyncStream.<Integer>fromListener(capacity, OverflowPolicy.BLOCK, sink -> {
            for (int producer = 0; producer < producers; producer++) {
                threads.start(() -> {
                    for (int i = 0; i < operations / producers; i++) {
                        sink.push(1);
                    }
                    if (running.decrementAndGet() == 0) {
                        sink.end();
                    }
                });
            }
            return () -> {};
        }));
    }

    private static Batch blockingQueue(int capacity, int producers, Thread.Builder threads) {
        return operations -> {
            BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(capacity);
            FutureTask<Integer> consumer = new FutureTask<>(() -> {
                int sum = 0;
                for (int i = 0; i < operations; i++) {
                    sum += queue.take();
                }
                return sum;
            });
            Thread.startVirtualThread(consumer);
            for (int producer = 0; producer < producers; producer++) {
                threads.start(new FutureTask<>(() -> {
                    for (int i = 0; i < operations / producers; i++) {
                        queue.put(1);
                    }
                    return operations;
                }));
            }
            return consumer.get();
        };
    }
}

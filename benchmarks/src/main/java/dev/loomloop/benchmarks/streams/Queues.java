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
                channel(1, 20_000),
                channel(256, 200_000),
                new Workload(
                                "channel-many",
                                "an item through a channel of 16, between 20 senders and 20 receivers",
                                20_000)
                        .loomloop(OnLoomloop.body(operations -> amongMany(PARTIES, operations / PARTIES))),
                listener(
                        "listener-stream",
                        "an item that another thread pushes, waiting when 1,024 are unread",
                        1,
                        Thread.ofPlatform()),
                listener("listener-stream-many", "the same from 1,000 virtual threads", 1_000, Thread.ofVirtual()));
    }

    private static Workload listener(String name, String description, int producers, Thread.Builder threads) {
        return new Workload(name, description, 200_000)
                .loomloop(OnLoomloop.body(operations -> fromThreads(producers, threads, operations)))
                .peer(PLAIN_JAVA, _ -> blockingQueue(LISTENER_BUFFER, producers, threads));
    }

    private static Workload channel(int capacity, int batch) {
        return new Workload(
                        "channel-" + capacity,
                        "an item through a channel of that capacity; in JavaScript a `PassThrough`",
                        batch)
                .loomloop(OnLoomloop.body(operations -> throughChannel(capacity, operations)))
                .peer(PLAIN_JAVA, _ -> blockingQueue(capacity, 1, Thread.ofVirtual()));
    }

    private static int throughChannel(int capacity, int operations) {
        AsyncChannel<Integer> channel = new AsyncChannel<>(capacity);
        var _ = async(() -> {
            try (channel) {
                for (int i = 0; i < operations; i++) {
                    channel.send(1);
                }
            }
        });
        return sum(channel);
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

    private static int fromThreads(int producers, Thread.Builder threads, int operations) {
        AtomicInteger running = new AtomicInteger(producers);
        return sum(AsyncStream.<Integer>fromListener(LISTENER_BUFFER, OverflowPolicy.BLOCK, sink -> {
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

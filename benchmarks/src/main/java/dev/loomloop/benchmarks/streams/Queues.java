package dev.loomloop.benchmarks.streams;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.benchmarks.harness.Peers.PLAIN_JAVA;

import dev.loomloop.api.stream.AsyncChannel;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.stream.OverflowPolicy;
import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;

/** One producer and one consumer with a bounded buffer between them. Plain Java is an {@code ArrayBlockingQueue}. */
final class Queues {
    private static final int LISTENER_BUFFER = 1024;

    private Queues() {}

    static List<Workload> workloads() {
        return List.of(
                channel(1, 20_000),
                channel(256, 200_000),
                new Workload(
                                "listener-stream",
                                "an item that another thread pushes, waiting when 1,024 are unread",
                                200_000)
                        .loomloop(OnLoomloop.body(Queues::fromThread))
                        .peer(PLAIN_JAVA, _ -> blockingQueue(LISTENER_BUFFER, Thread.ofPlatform())));
    }

    private static Workload channel(int capacity, int batch) {
        return new Workload(
                        "channel-" + capacity,
                        "an item through a channel of that capacity; in JavaScript a `PassThrough`",
                        batch)
                .loomloop(OnLoomloop.body(operations -> throughChannel(capacity, operations)))
                .peer(PLAIN_JAVA, _ -> blockingQueue(capacity, Thread.ofVirtual()));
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

    private static int fromThread(int operations) {
        return sum(AsyncStream.<Integer>fromListener(LISTENER_BUFFER, OverflowPolicy.BLOCK, sink -> {
            Thread producer = Thread.ofPlatform().start(() -> {
                for (int i = 0; i < operations; i++) {
                    sink.push(1);
                }
                sink.end();
            });
            return producer::interrupt;
        }));
    }

    private static int sum(Iterable<Integer> items) {
        int sum = 0;
        for (int item : items) {
            sum += item;
        }
        return sum;
    }

    private static Batch blockingQueue(int capacity, Thread.Builder producers) {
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
            producers.start(new FutureTask<>(() -> {
                for (int i = 0; i < operations; i++) {
                    queue.put(1);
                }
                return operations;
            }));
            return consumer.get();
        };
    }
}

package dev.loomloop.benchmarks.workers;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;

import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Resources;
import dev.loomloop.benchmarks.workers.Messages.Tick;
import dev.loomloop.workers.BroadcastChannel;
import dev.loomloop.workers.MessageChannel;
import dev.loomloop.workers.MessagePort;
import dev.loomloop.workers.StructuredClone;
import dev.loomloop.workers.Transferable;
import dev.loomloop.workers.TypedChannel;
import dev.loomloop.workers.TypedWorker;
import dev.loomloop.workers.Worker;
import dev.loomloop.workers.memory.ArrayBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Transfers, broadcasts, and ports with a crowd on them. */
final class Channels {
    private static final int MEBIBYTE = 1 << 20;

    private Channels() {}

    static Batch bufferTrips(Resources resources) {
        TypedWorker<ArrayBuffer, ArrayBuffer> echo =
                resources.add(Worker.typed(port -> port.onMessage(buffer -> port.postMessage(buffer, buffer))));
        return trips -> {
            ArrayBuffer buffer = new ArrayBuffer(MEBIBYTE);
            int whole = 0;
            for (int i = 0; i < trips; i++) {
                echo.postMessage(buffer, buffer);
                buffer = echo.receive();
                whole += buffer.byteLength() == MEBIBYTE ? 1 : 0;
            }
            return whole;
        };
    }

    static Batch replyPorts(Resources resources) {
        TypedWorker<MessagePort, Void> server = resources.add(Worker.typed(port -> port.onMessage(reply -> {
            reply.postMessage(1);
            reply.close();
        })));
        return requests -> {
            int answered = 0;
            for (int i = 0; i < requests; i++) {
                MessageChannel channel = new MessageChannel();
                server.postMessage(channel.port2(), channel.port2());
                answered += Integer.valueOf(1).equals(channel.port1().receive()) ? 1 : 0;
            }
            return answered;
        };
    }

    /** Returns how many deliveries there were. */
    static int broadcast(int members, int messages) {
        Deferred<Integer> done = Promise.withResolvers();
        int[] heard = {0};
        List<BroadcastChannel> group = Stream.generate(() -> new BroadcastChannel("ticks"))
                .limit(members)
                .toList();
        group.forEach(member -> member.onMessage(_ -> {
            if (++heard[0] == members * messages) {
                done.resolve(heard[0]);
            }
        }));
        try (BroadcastChannel sender = new BroadcastChannel("ticks")) {
            for (int i = 0; i < messages; i++) {
                sender.postMessage(Tick.of(i));
            }
            return await(done.promise());
        } finally {
            group.forEach(BroadcastChannel::close);
        }
    }

    static int transferList(int size) {
        Transferable[] parts = new Transferable[size];
        Arrays.setAll(parts, i -> i % 2 == 0 ? new ArrayBuffer(8) : new MessageChannel().port1());
        return StructuredClone.copy(parts, parts).length;
    }

    static int listeners(int size) {
        MessageChannel channel = new MessageChannel();
        try (MessagePort port = channel.port1()) {
            int[] heard = {0};
            List<Registration> all = Stream.generate(() -> port.onMessage(_ -> heard[0]++))
                    .limit(size)
                    .toList();
            Deferred<Integer> done = Promise.withResolvers();
            port.onMessage(_ -> done.resolve(heard[0]));
            channel.port2().postMessage(1);
            int calls = await(done.promise());
            all.forEach(Registration::close);
            return calls;
        }
    }

    /** That many bodies send, and as many receive, through room for one. */
    static int crowd(int size) {
        TypedChannel<Integer, Void> channel = new TypedChannel<>(1);
        try (var out = channel.port1()) {
            List<Promise<Integer>> received = new ArrayList<>();
            for (int i = 0; i < size; i++) {
                var _ = async(() -> out.send(1));
            }
            for (int i = 0; i < size; i++) {
                received.add(async(() -> channel.port2().receive()));
            }
            return await(Promise.all(received)).size();
        }
    }
}

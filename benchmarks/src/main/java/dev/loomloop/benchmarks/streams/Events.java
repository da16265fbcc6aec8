package dev.loomloop.benchmarks.streams;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.setImmediate;

import dev.loomloop.api.Action;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Promise;
import dev.loomloop.api.events.EventEmitter;
import dev.loomloop.api.events.EventKey;
import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import dev.loomloop.benchmarks.structure.Sized;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Emitters on one loop. */
final class Events {
    private static final EventKey<Integer> DATA = EventKey.of("data");
    private static final int BURST = 100;

    /** A prime, so that its multiples visit every index once. */
    private static final int SCATTER = 7_919;

    private Events() {}

    static List<Workload> workloads() {
        return List.of(
                new Workload("emit-1", "an event emitted to one listener", 1_000_000)
                        .loomloop(OnLoomloop.body(emitting(1))),
                new Workload("emit-100", "one listener's call, among a hundred", 1_000_000)
                        .loomloop(OnLoomloop.body(emitting(100))),
                new Workload("event-once", "`once` as a promise: made, emitted and awaited", 20_000)
                        .loomloop(OnLoomloop.body(Events::once)),
                new Workload("event-wait", "`waitFor` an event that a tick emits; in JavaScript `once`", 20_000)
                        .loomloop(OnLoomloop.body(Events::waits)),
                new Workload("event-stream", "an event read from `on` as a stream, in bursts of a hundred", 50_000)
                        .loomloop(OnLoomloop.body(Events::stream)),
                new Workload(
                                "listener-churn",
                                "`on` and, in a scattered order, `off`, for one of 1,000 listeners of four classes",
                                20_000)
                        .loomloop(Sized.repeat(1_000, Events::churn)));
    }

    /** Keeps state that depends on every call, so that a compiler cannot fold the calls into one addition. */
    private static final class Listener implements Handler<Integer> {
        int calls;
        int hash;

        @Override
        public void accept(Integer value) {
            calls++;
            hash = (hash << 5) - hash + value;
        }
    }

    private static Batch emitting(int listeners) {
        return operations -> {
            EventEmitter emitter = unlimited();
            List<Listener> added =
                    Stream.generate(Listener::new).limit(listeners).toList();
            added.forEach(listener -> emitter.on(DATA, listener));
            for (int i = 0; i < operations / listeners; i++) {
                emitter.emit(DATA, i & 127);
            }
            return added.stream().mapToInt(listener -> listener.calls).sum();
        };
    }

    private static int once(int operations) {
        EventEmitter emitter = new EventEmitter();
        int completed = 0;
        for (int i = 0; i < operations; i++) {
            Promise<Integer> next = emitter.once(DATA);
            emitter.emit(DATA, 1);
            completed += await(next);
        }
        return completed;
    }

    private static int stream(int operations) {
        EventEmitter emitter = new EventEmitter();
        Action burst = () -> {
            for (int i = 0; i < BURST; i++) {
                emitter.emit(DATA, 1);
            }
        };
        int completed = 0;
        setImmediate(burst);
        for (int value : emitter.on(DATA)) {
            completed += value;
            if (completed == operations) {
                break;
            }
            if (completed % BURST == 0) {
                setImmediate(burst);
            }
        }
        return completed;
    }

    private static int waits(int operations) {
        EventEmitter emitter = new EventEmitter();
        int completed = 0;
        for (int i = 0; i < operations; i++) {
            nextTick(() -> emitter.emit(DATA, 1));
            completed += emitter.waitFor(DATA);
        }
        return completed;
    }

    static int churn(int size) {
        EventEmitter emitter = unlimited();
        List<Handler<Integer>> listeners = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            Listener state = new Listener();
            listeners.add(
                    switch (i % 4) {
                        case 0 -> state;
                        case 1 -> value -> state.calls += value;
                        case 2 -> value -> state.hash ^= value;
                        default -> value -> state.hash -= value;
                    });
            emitter.on(DATA, listeners.get(i));
        }
        for (long i = 0; i < size; i++) {
            emitter.off(DATA, listeners.get((int) (i * SCATTER % size)));
        }
        return size - emitter.listenerCount(DATA);
    }

    static int keys(int size) {
        EventEmitter emitter = new EventEmitter();
        Listener listener = new Listener();
        List<EventKey<Integer>> keys =
                Stream.generate(() -> EventKey.<Integer>of("key")).limit(size).toList();
        keys.forEach(key -> emitter.once(key, listener));
        keys.forEach(key -> emitter.emit(key, 1));
        return listener.calls;
    }

    static int waiters(int size) {
        EventEmitter emitter = unlimited();
        return Sized.bodies(size, () -> emitter.waitFor(DATA), () -> emitter.emit(DATA, 1));
    }

    static int openStreams(int size) {
        EventEmitter emitter = unlimited();
        return Sized.bodies(size, () -> Sized.sum(emitter.on(DATA).take(1)), () -> emitter.emit(DATA, 1));
    }

    private static EventEmitter unlimited() {
        EventEmitter emitter = new EventEmitter();
        emitter.setMaxListeners(0);
        return emitter;
    }
}

package dev.loomloop.benchmarks.streams;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.callbacks.Callbacks.promisify;

import dev.loomloop.api.Action;
import dev.loomloop.api.Callback;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Promise;
import dev.loomloop.api.events.EventEmitter;
import dev.loomloop.api.events.EventKey;
import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Emitters and callbacks on one loop. */
final class Events {
    private static final EventKey<Integer> DATA = EventKey.of("data");
    private static final int BURST = 100;

    private Events() {}

    static List<Workload> workloads() {
        return List.of(
                new Workload("emit-1", "an event emitted to one listener", 1_000_000)
                        .loomloop(OnLoomloop.body(emitting(1))),
                new Workload("emit-100", "one listener's call, among a hundred", 1_000_000)
                        .loomloop(OnLoomloop.body(emitting(100))),
                new Workload("event-once", "`once` as a promise: made, emitted and awaited", 20_000)
                        .loomloop(OnLoomloop.body(Events::once)),
                new Workload("event-stream", "an event read from `on` as a stream, in bursts of a hundred", 50_000)
                        .loomloop(OnLoomloop.body(Events::stream)),
                new Workload("from-callback", "a promisified call that calls back in a tick, awaited", 20_000)
                        .loomloop(OnLoomloop.body(Events::promisified)));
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
            EventEmitter emitter = new EventEmitter();
            emitter.setMaxListeners(0);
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

    private static int promisified(int operations) {
        Function<Integer, Promise<Integer>> echo =
                promisify((Integer value, Callback<Integer> done) -> nextTick(() -> done.done(null, value)));
        int completed = 0;
        for (int i = 0; i < operations; i++) {
            completed += await(echo.apply(1));
        }
        return completed;
    }
}

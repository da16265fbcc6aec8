package dev.loomloop.benchmarks.workers;

import static dev.loomloop.api.Async.await;

import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Resources;
import dev.loomloop.benchmarks.harness.Subject;
import dev.loomloop.benchmarks.runtimes.CallbackBatch;
import dev.loomloop.benchmarks.runtimes.OnActiveJ;
import dev.loomloop.benchmarks.runtimes.OnVertx;
import dev.loomloop.workers.TypedPort;
import dev.loomloop.workers.TypedWorker;
import dev.loomloop.workers.Worker;
import io.vertx.core.Context;
import io.vertx.core.ThreadingModel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Messages between two loops. The JVM peers take their fastest way across: a task, with no event bus. */
final class Messages {
    /** @param left how many more the batch has */
    record Tick(int left, String symbol, double price) {
        static Tick of(int left) {
            return new Tick(left, "LOOP", left * 0.5);
        }
    }

    /** A peer's two loops, each as a way to give it a message and its handler. */
    record Loops(Crossing here, Crossing there) {}

    interface Crossing {
        void send(Tick tick, Consumer<Tick> handler);
    }

    /** Counts a batch, and reports at its last message. Owned by the receiving loop. */
    private static final class Counter implements Consumer<Tick> {
        private final Consumer<Integer> report;
        private int count;

        Counter(Consumer<Integer> report) {
            this.report = report;
        }

        @Override
        public void accept(Tick tick) {
            count++;
            if (tick.left() == 0) {
                int total = count;
                count = 0;
                report.accept(total);
            }
        }
    }

    private Messages() {}

    static int starts(int workers) {
        int[] heard = {0};
        for (int i = 0; i < workers; i++) {
            Worker worker = Worker.start(port -> port.postMessage("ready"));
            worker.onMessage(_ -> heard[0]++);
            await(worker.exited());
        }
        return heard[0];
    }

    static Batch roundTrips(Resources resources) {
        TypedWorker<Tick, Tick> echo = resources.add(Worker.typed(port -> port.onMessage(port::postMessage)));
        return trips -> {
            Deferred<Integer> done = Promise.withResolvers();
            Counter counter = new Counter(done::resolve);
            try (var _ = echo.onMessage(tick -> {
                counter.accept(tick);
                if (tick.left() > 0) {
                    echo.postMessage(Tick.of(tick.left() - 1));
                }
            })) {
                echo.postMessage(Tick.of(trips - 1));
                return await(done.promise());
            }
        };
    }

    static Batch listened(Resources resources) {
        return stream(resources, port -> port.onMessage(new Counter(port::postMessage)::accept));
    }

    static Batch iterated(Resources resources) {
        return stream(resources, port -> {
            Counter counter = new Counter(port::postMessage);
            for (Tick tick : port.messages()) {
                counter.accept(tick);
            }
        });
    }

    private static Batch stream(Resources resources, Consumer<TypedPort<Integer, Tick>> reader) {
        TypedWorker<Tick, Integer> sink = resources.add(Worker.<Tick, Integer>typed(reader::accept));
        return messages -> {
            for (int left = messages - 1; left >= 0; left--) {
                sink.postMessage(Tick.of(left));
            }
            return sink.receive();
        };
    }

    static void peerRoundTrips(Loops loops, int trips, CompletableFuture<Integer> done) {
        Counter counter = new Counter(done::complete);
        new Object() {
            final Consumer<Tick> back = this::onReturn;
            final Consumer<Tick> echo = tick -> loops.here().send(tick, back);

            void onReturn(Tick tick) {
                counter.accept(tick);
                if (tick.left() > 0) {
                    start(tick.left() - 1);
                }
            }

            void start(int left) {
                loops.there().send(Tick.of(left), echo);
            }
        }.start(trips - 1);
    }

    static void peerStream(Loops loops, int messages, CompletableFuture<Integer> done) {
        Counter counter = new Counter(total -> loops.here().send(Tick.of(0), _ -> done.complete(total)));
        for (int left = messages - 1; left >= 0; left--) {
            loops.there().send(Tick.of(left), counter);
        }
    }

    static Subject onVertx(CallbackBatch<Loops> batch) {
        return resources -> {
            Context here = OnVertx.start(resources, ThreadingModel.EVENT_LOOP);
            Context there = OnVertx.start(resources, ThreadingModel.EVENT_LOOP);
            return batch.on(new Loops(crossing(here), crossing(there)), task -> here.runOnContext(_ -> task.run()));
        };
    }

    private static Crossing crossing(Context context) {
        return (tick, handler) -> context.runOnContext(_ -> handler.accept(tick));
    }

    static Subject onActiveJ(CallbackBatch<Loops> batch) {
        return resources -> {
            Executor here = OnActiveJ.start(resources);
            return batch.on(new Loops(crossing(here), crossing(OnActiveJ.start(resources))), here);
        };
    }

    private static Crossing crossing(Executor loop) {
        return (tick, handler) -> loop.execute(() -> handler.accept(tick));
    }
}

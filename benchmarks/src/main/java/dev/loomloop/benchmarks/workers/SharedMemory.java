package dev.loomloop.benchmarks.workers;

import static dev.loomloop.api.Async.await;

import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Resources;
import dev.loomloop.workers.TypedWorker;
import dev.loomloop.workers.Worker;
import dev.loomloop.workers.memory.ArrayBuffer;
import dev.loomloop.workers.memory.Atomics;
import dev.loomloop.workers.memory.Float64Array;
import dev.loomloop.workers.memory.Int32Array;
import dev.loomloop.workers.memory.SharedArrayBuffer;
import dev.loomloop.workers.memory.Uint8Array;
import dev.loomloop.workers.memory.WaitResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Views and {@code Atomics}. */
final class SharedMemory {
    private SharedMemory() {}

    /** Both kinds of buffer are in play, as they are in a program that has both. */
    record Views(Uint8Array bytes, Int32Array ints, Float64Array doubles) implements Batch {
        private static final int LENGTH = 1_000;

        Views() {
            this(
                    new Uint8Array(new ArrayBuffer(LENGTH)),
                    cells(LENGTH),
                    new Float64Array(new SharedArrayBuffer(Double.BYTES * LENGTH)));
        }

        @Override
        public int run(int elements) {
            int right = 0;
            for (int done = 0; done < elements; done += LENGTH) {
                write();
                right += check();
            }
            return right;
        }

        private void write() {
            for (int i = 0; i < LENGTH; i++) {
                bytes.set(i, i);
                ints.set(i, i);
                doubles.set(i, i);
            }
        }

        private int check() {
            int right = 0;
            for (int i = 0; i < LENGTH; i++) {
                right += bytes.get(i) == (i & 0xFF) && ints.get(i) == doubles.get(i) ? 1 : 0;
            }
            return right;
        }
    }

    static int atomics(int operations) {
        Int32Array cells = cells(16);
        int right = 0;
        for (int i = 0; i < operations; i += 5) {
            int at = i & 15;
            Atomics.store(cells, at, i);
            Atomics.add(cells, at, 1);
            Atomics.compareExchange(cells, at, i + 1, 4);
            Atomics.or(cells, at, 1);
            right += Atomics.load(cells, at);
        }
        return right;
    }

    /** The one cell says whose turn it is. */
    static Batch turns(Resources resources) {
        Int32Array cell = cells(1);
        TypedWorker<Integer, Void> partner = resources.add(Worker.typed(port -> port.onMessage(trips -> {
            for (int i = 0; i < trips; i++) {
                waitWhile(cell, 0);
                pass(cell, 0);
            }
        })));
        return trips -> {
            partner.postMessage(trips);
            int returned = 0;
            for (int i = 0; i < trips; i++) {
                pass(cell, 1);
                waitWhile(cell, 1);
                returned += 1 - Atomics.load(cell, 0);
            }
            return returned;
        };
    }

    private static void pass(Int32Array cell, int turn) {
        Atomics.store(cell, 0, turn);
        Atomics.notify(cell, 0);
    }

    private static void waitWhile(Int32Array cell, int turn) {
        while (Atomics.load(cell, 0) == turn) {
            Atomics.wait(cell, 0, turn);
        }
    }

    static int asyncWaits(int waits) {
        Int32Array cells = cells(16);
        List<Promise<WaitResult>> results = new ArrayList<>();
        for (int i = 0; i < waits; i++) {
            results.add(Atomics.waitAsync(cells, i & 15, 0));
        }
        for (int i = 0; i < waits; i++) {
            Atomics.notify(cells, i & 15, 1);
        }
        return Collections.frequency(await(Promise.all(results)), WaitResult.OK);
    }

    private static Int32Array cells(int length) {
        return new Int32Array(new SharedArrayBuffer(Integer.BYTES * length));
    }
}

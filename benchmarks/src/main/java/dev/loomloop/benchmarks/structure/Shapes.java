package dev.loomloop.benchmarks.structure;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.firstSuccess;
import static dev.loomloop.api.Async.scope;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.supervise;
import static dev.loomloop.benchmarks.structure.Sized.bodies;
import static dev.loomloop.benchmarks.structure.Sized.sum;

import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.sync.AsyncMutex;
import dev.loomloop.api.sync.SingleFlight;
import dev.loomloop.api.task.Concurrently;
import dev.loomloop.api.task.Retrier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;

/** Each feature used once, at a given size. Each runs in a body and returns the size, counted from the results. */
final class Shapes {
    private static final int LIMIT = 16;

    private Shapes() {}

    static int forks(int size) {
        return scope(s -> {
            List<Promise<Integer>> forks = new ArrayList<>(size);
            for (int i = 0; i < size; i++) {
                forks.add(s.fork(Shapes::one));
            }
            return sum(await(Promise.all(forks)));
        });
    }

    /** The last alternative wins, and all the others are aborted. */
    static int alternatives(int size) {
        List<Callable<Integer>> alternatives = new ArrayList<>();
        while (alternatives.size() < size - 1) {
            alternatives.add(() -> await(Promise.<Integer>withResolvers().promise()));
        }
        alternatives.add(() -> size);
        return firstSuccess(alternatives);
    }

    static int mapList(int size) {
        return sum(Concurrently.map(Collections.nCopies(size, 1), LIMIT, _ -> one()));
    }

    static int mapStream(int size) {
        return sum(Concurrently.map(ones(size), LIMIT, _ -> one()));
    }

    /** All the items run at once. */
    static int mapUnordered(int size) {
        return sum(Concurrently.mapUnordered(ones(size), size, _ -> one()));
    }

    /** Every fork fails, and the handler counts them. */
    static int supervised(int size) {
        Exception expected = new Exception("expected");
        int[] handled = {0};
        supervise(_ -> handled[0]++, s -> {
            for (int i = 0; i < size; i++) {
                s.fork(() -> {
                    one();
                    throw expected;
                });
            }
        });
        return handled[0];
    }

    /** All the items run at once, and each fails with an exception of its own. */
    static int failingItems(int size) {
        try {
            Concurrently.forEach(Collections.nCopies(size, 1), size, _ -> {
                shield(Shapes::one);
                throw new ArithmeticException();
            });
            return 0;
        } catch (ArithmeticException first) {
            return 1 + first.getSuppressed().length;
        }
    }

    static int distinctLoads(int size) {
        SingleFlight<Object, Integer> flight = new SingleFlight<>();
        return bodies(size, () -> flight.get(new Object(), Shapes::one));
    }

    static int sharedLoad(int size) {
        SingleFlight<String, Integer> flight = new SingleFlight<>();
        Deferred<Integer> loaded = Promise.withResolvers();
        return bodies(size, () -> flight.get("key", () -> await(loaded.promise())), () -> loaded.resolve(1));
    }

    static int lockQueue(int size) {
        AsyncMutex mutex = new AsyncMutex();
        return bodies(size, () -> locked(mutex), mutex.lock()::close);
    }

    /** Every waiter is withdrawn from the queue. */
    static int abortedQueue(int size) {
        AsyncMutex mutex = new AsyncMutex();
        try (var _ = mutex.lock()) {
            return scope(s -> {
                for (int i = 0; i < size; i++) {
                    s.fork(() -> locked(mutex));
                }
                int queued = mutex.waiting();
                s.cancel();
                return queued - mutex.waiting();
            });
        }
    }

    /** Each body fails twice, and pauses for a millisecond after each failure. */
    static int failingCalls(int size) {
        Exception busy = new Exception("expected");
        Retrier retrier = Retrier.attempts(3).backoff(Duration.ofMillis(1), Duration.ofMillis(1));
        return bodies(size, () -> {
            int[] attempts = {0};
            return retrier.call(() -> {
                if (++attempts[0] < 3) {
                    throw busy;
                }
                return 1;
            });
        });
    }

    /** Gives way once, as a microtask. */
    static int one() {
        return await(Promise.resolve(1));
    }

    private static AsyncStream<Integer> ones(int size) {
        return AsyncStream.from(Collections.nCopies(size, 1));
    }

    private static int locked(AsyncMutex mutex) {
        try (var _ = mutex.lock()) {
            return 1;
        }
    }
}

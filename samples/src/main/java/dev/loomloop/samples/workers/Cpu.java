package dev.loomloop.samples.workers;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.setImmediate;

import dev.loomloop.api.Promise;
import dev.loomloop.api.task.TimeSlice;
import dev.loomloop.core.EventLoop;
import dev.loomloop.workers.TypedWorker;
import dev.loomloop.workers.Worker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** One heavy count done six ways. Only the last two leave the loop free: the others just choose when to block it. */
public final class Cpu {
    private static final long TIMER_MILLIS = 300;
    private static final int DEFAULT_LIMIT = 3_000_000;

    record Row(String way, int primes, long totalMillis, long lateMillis) {}

    private Cpu() {}

    /** The argument, if there is one, is the number below which primes are counted. */
    public static void main(String[] args) {
        int limit = args.length == 0 ? DEFAULT_LIMIT : Integer.parseInt(args[0]);
        System.out.printf("%-18s %9s %9s %18s%n", "Way", "Primes", "Total ms", "300 ms timer late");
        for (Row row : EventLoop.run(() -> compare(limit, TIMER_MILLIS))) {
            System.out.printf("%-18s %,9d %9d %15d ms%n", row.way(), row.primes(), row.totalMillis(), row.lateMillis());
        }
    }

    static List<Row> compare(int limit, long timerMillis) {
        Map<String, Supplier<Promise<Integer>>> ways = new LinkedHashMap<>();
        // A body runs on the loop, at once, until it awaits.
        ways.put("inline async", () -> async(() -> count(limit)));
        ways.put("promise executor", () -> Promise.create(result -> result.resolve(count(limit))));
        ways.put("nextTick", () -> Promise.create(result -> nextTick(() -> result.resolve(count(limit)))));
        ways.put("setImmediate", () -> Promise.create(result -> setImmediate(() -> result.resolve(count(limit)))));
        ways.put("time slices", () -> async(() -> countPrimes(limit, new TimeSlice()::giveWayIfUsedUp)));
        ways.put("worker", () -> async(() -> countOnWorker(limit)));

        List<Row> rows = new ArrayList<>();
        ways.forEach((name, way) -> rows.add(measure(name, way, timerMillis)));
        return rows;
    }

    private static int countOnWorker(int limit) {
        try (TypedWorker<Integer, Integer> worker =
                Worker.typed(port -> port.postMessage(countPrimes(port.receive(), Worker::checkpoint)))) {
            worker.postMessage(limit);
            return worker.receive();
        }
    }

    private static Row measure(String name, Supplier<Promise<Integer>> way, long timerMillis) {
        long start = System.nanoTime();
        Promise<Long> fired = delay(timerMillis).then(_ -> millisSince(start));
        int primes = await(way.get());
        long total = millisSince(start);
        return new Row(name, primes, total, await(fired) - timerMillis);
    }

    private static int count(int limit) {
        return countPrimes(limit, () -> {});
    }

    private static int countPrimes(int limit, Runnable nowAndThen) {
        int primes = 0;
        for (int candidate = 2; candidate < limit; candidate++) {
            primes += isPrime(candidate) ? 1 : 0;
            if (candidate % 256 == 0) {
                nowAndThen.run();
            }
        }
        return primes;
    }

    private static boolean isPrime(int candidate) {
        for (int divisor = 2, root = (int) Math.sqrt(candidate); divisor <= root; divisor++) {
            if (candidate % divisor == 0) {
                return false;
            }
        }
        return true;
    }

    private static long millisSince(long startNanos) {
        return Duration.ofNanos(System.nanoTime() - startNanos).toMillis();
    }
}

package dev.loomloop.benchmarks.load;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.setTimeout;

import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Resources;
import dev.loomloop.benchmarks.harness.Statistics;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Arrays;

/** How well a loop sleeps and wakes. */
final class Waiting {
    private static final Duration SETTLING = Duration.ofMillis(500);
    private static final Duration IDLE = Duration.ofSeconds(2);
    private static final int WARM_UP_TIMERS = 100;
    private static final int TIMERS = 600;

    private Waiting() {}

    /** Sums over threads, because the JDK reads the process's CPU time only in steps of 10 ms. */
    static double[] idleCpu(Resources resources) throws Exception {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        OnLoomloop.start(resources)
                .execute(() -> setTimeout(() -> {}, Duration.ofHours(1)).unref());
        Thread.sleep(SETTLING);
        long[] ids = threads.getAllThreadIds();
        long[] before = Arrays.stream(ids).map(threads::getThreadCpuTime).toArray();
        Thread.sleep(IDLE);
        long nanos = 0;
        for (int i = 0; i < ids.length; i++) {
            if (ids[i] != Thread.currentThread().threadId()) {
                nanos += Math.max(0, threads.getThreadCpuTime(ids[i]) - before[i]); // -1 once a thread has ended
            }
        }
        return new double[] {nanos / 1e3 / IDLE.toSeconds()};
    }

    static double[] lateness(Resources resources) throws Exception {
        return OnLoomloop.call(OnLoomloop.start(resources), () -> {
            latenessMicros(WARM_UP_TIMERS);
            double[] micros = latenessMicros(TIMERS);
            return new double[] {Statistics.median(micros), Statistics.quantile(micros, 0.99)};
        });
    }

    private static double[] latenessMicros(int timers) {
        double[] micros = new double[timers];
        for (int i = 0; i < timers; i++) {
            long millis = 1L + i % 3;
            Deferred<Long> fired = Promise.withResolvers();
            long start = System.nanoTime();
            setTimeout(() -> fired.resolve(System.nanoTime()), millis);
            micros[i] = (await(fired.promise()) - start) / 1e3 - millis * 1e3;
        }
        return micros;
    }
}

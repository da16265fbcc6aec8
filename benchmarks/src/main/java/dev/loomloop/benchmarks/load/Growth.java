package dev.loomloop.benchmarks.load;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.benchmarks.harness.Target.atMost;

import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** The cost of holding a million of something on one loop, and of a tenth as many. */
public final class Growth {
    private static final int LARGE = 1_000_000;
    private static final int SMALL = LARGE / 10;
    private static final int WARM_UPS = 3;
    private static final double ABOUT_TEN = 12;

    private record Cost(double bytes, double nanos) {}

    private Growth() {}

    /** Returns a probe that makes each thing from its index, in a body, and later releases it. */
    public static <T> Probe probe(
            String name, String things, int targetBytes, IntFunction<T> create, Consumer<T> release) {
        return new Probe(name, "a million " + things + "; growth is from a tenth as many")
                .figure("memory", "bytes each", atMost(targetBytes))
                .figure("time", "ns each")
                .figure("memory growth", "times", atMost(ABOUT_TEN))
                .figure("time growth", "times", atMost(ABOUT_TEN))
                .loomloop(resources -> OnLoomloop.call(OnLoomloop.start(resources), () -> figures(create, release)));
    }

    private static <T> double[] figures(IntFunction<T> create, Consumer<T> release) {
        for (int i = 0; i < WARM_UPS; i++) {
            hold(SMALL, create, release);
        }
        Cost small = hold(SMALL, create, release);
        Cost large = hold(LARGE, create, release);
        return new double[] {
            Math.rint(large.bytes() / LARGE),
            large.nanos() / LARGE,
            large.bytes() / small.bytes(),
            large.nanos() / small.nanos()
        };
    }

    private static <T> Cost hold(int count, IntFunction<T> create, Consumer<T> release) {
        List<T> held = new ArrayList<>(count);
        long before = liveBytes();
        long start = System.nanoTime();
        for (int i = 0; i < count; i++) {
            held.add(create.apply(i));
        }
        long nanos = System.nanoTime() - start;
        long bytes = liveBytes() - before;
        start = System.nanoTime();
        held.forEach(release);
        await(Promise.resolve(0)); // queued behind every reaction that was just released
        return new Cost((double) bytes, (double) (nanos + System.nanoTime() - start));
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}

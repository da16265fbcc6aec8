package dev.loomloop.benchmarks.load;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.benchmarks.harness.Target.atMost;

import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Peers;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.core.EventLoop;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import javax.management.JMException;
import javax.management.ObjectName;

/** The cost of holding a million of something on one loop, and of a tenth as many. */
public final class Growth {
    private static final int LARGE = 1_000_000;
    private static final int SMALL = LARGE / 10;
    private static final int WARM_UPS = 3;
    private static final double ABOUT_TEN = 12;

    private static final int ARRAY_HEADER = 16;

    private record Cost(double bytes, double nanos) {}

    private Growth() {}

    /**
     * Returns a probe that makes each thing from its index, in a body, and later releases it. Its floor only holds
     * arrays of {@code floorBytes}, and shows how much of the growth is the garbage collector's.
     */
    public static <T> Probe probe(
            String name, String things, int targetBytes, int floorBytes, IntFunction<T> create, Consumer<T> release) {
        return new Probe(name, "a million " + things + "; growth is from a tenth as many")
                .figure("memory", "bytes each", atMost(targetBytes))
                .figure("time", "ns each")
                .figure("memory growth", "times", atMost(ABOUT_TEN))
                .figure("time growth", "times", atMost(ABOUT_TEN))
                .loomloop(_ -> figures(create, release))
                .peer(Peers.FLOOR, _ -> figures(_ -> new byte[floorBytes - ARRAY_HEADER], _ -> {}));
    }

    private static <T> double[] figures(IntFunction<T> create, Consumer<T> release) throws JMException {
        // A fresh loop each time, so that tables grown for one load are not free for the next.
        for (int i = 0; i < WARM_UPS; i++) {
            EventLoop.run(() -> hold(SMALL, create, release));
        }
        Cost small = EventLoop.run(() -> hold(SMALL, create, release));
        Cost large = EventLoop.run(() -> hold(LARGE, create, release));
        return new double[] {
            Math.rint(large.bytes() / LARGE),
            large.nanos() / LARGE,
            large.bytes() / small.bytes(),
            large.nanos() / small.nanos()
        };
    }

    private static <T> Cost hold(int count, IntFunction<T> create, Consumer<T> release) throws JMException {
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

    /** Unlike the used heap, the class histogram can leave out the gaps that a collection fills in. */
    private static long liveBytes() throws JMException {
        String histogram = (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "gcClassHistogram",
                        new Object[] {new String[0]},
                        new String[] {String[].class.getName()});
        return histogram
                .lines()
                .map(line -> line.strip().split(" +", -1)) // rank and colon, instances, bytes, class
                .filter(cells -> cells[0].endsWith(":") && !cells[3].contains("jdk.internal.vm.Filler"))
                .mapToLong(cells -> Long.parseLong(cells[2]))
                .sum();
    }
}

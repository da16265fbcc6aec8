package dev.loomloop.benchmarks.load;

import dev.loomloop.api.Async;
import dev.loomloop.benchmarks.harness.Jvm;
import dev.loomloop.benchmarks.harness.Statistics;
import dev.loomloop.core.EventLoop;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Times fresh JVMs, from outside, until they print. */
final class StartUp {
    private static final int LAUNCHES = 5;
    private static final Pattern NEEDED =
            Pattern.compile("benchmarks.target|loop-api|loop-core|slf4j-api|jctools-core|jspecify");

    /** Prints from a loop's first callback. */
    static final class FirstCallback {
        private FirstCallback() {}

        static void main() {
            EventLoop.run(() -> Async.setImmediate(() -> System.out.println("called")));
        }
    }

    /** Prints from a virtual thread: the JVM's own share. */
    static final class Bare {
        private Bare() {}

        static void main() throws InterruptedException {
            Thread.startVirtualThread(() -> System.out.println("called")).join();
        }
    }

    private StartUp() {}

    /** Only what {@code loop-core} brings: looking for a logger opens every jar, and the peers have dozens. */
    private static String classPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> NEEDED.matcher(entry).find())
                .collect(Collectors.joining(File.pathSeparator));
    }

    static double[] millis(Class<?> program) throws IOException, InterruptedException {
        List<String> command =
                Jvm.command(classPath(), ManagementFactory.getRuntimeMXBean().getInputArguments(), program);
        double[] millis = new double[LAUNCHES];
        for (int i = 0; i < LAUNCHES; i++) {
            long start = System.nanoTime();
            Process process =
                    new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
            boolean printed = process.getInputStream().read() >= 0;
            millis[i] = (System.nanoTime() - start) / 1e6;
            if (process.waitFor() != 0 || !printed) {
                throw new IOException(program.getSimpleName() + " failed");
            }
        }
        return new double[] {Statistics.median(millis)};
    }
}

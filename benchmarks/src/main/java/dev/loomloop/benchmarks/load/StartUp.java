package dev.loomloop.benchmarks.load;

import dev.loomloop.api.Async;
import dev.loomloop.benchmarks.harness.Jvm;
import dev.loomloop.benchmarks.harness.Statistics;
import dev.loomloop.core.EventLoop;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.util.List;

/** Times fresh JVMs, from outside, until they print. */
final class StartUp {
    private static final int LAUNCHES = 5;

    /** Prints from a loop's first callback. */
    static final class FirstCallback {
        private FirstCallback() {}

        static void main() {
            EventLoop.run(() -> Async.setImmediate(() -> System.out.println("called")));
        }
    }

    /** Prints at once: the JVM's own share. */
    static final class Bare {
        private Bare() {}

        static void main() {
            System.out.println("called");
        }
    }

    private StartUp() {}

    static double[] millis(Class<?> program) throws IOException, InterruptedException {
        List<String> command = Jvm.command(ManagementFactory.getRuntimeMXBean().getInputArguments(), program);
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

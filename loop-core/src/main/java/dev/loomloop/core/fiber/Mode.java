package dev.loomloop.core.fiber;

import static java.util.Objects.requireNonNull;

import dev.loomloop.core.log.Log;
import dev.loomloop.core.util.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Chooses between the carried and the portable mode, once per JVM. Safe from any thread. */
@SuppressWarnings("ReferenceEquality")
public final class Mode {
    private static final String PROPERTY = "loomloop.carried";

    /** The carried mode relies on how this release's virtual threads treat their scheduler. */
    private static final int TESTED_RELEASE = 25;

    /** Not set by a static initialiser, which the self-test's threads would have to wait for. */
    private static volatile @Nullable Boolean carried;

    private Mode() {}

    public static boolean isCarried() {
        Boolean known = carried;
        return known != null ? known : choose();
    }

    /** Virtual threads on the JDK's own carriers, whichever thread creates them. */
    public static ThreadFactory sharedVirtualThreads(String name) {
        Thread.Builder builder =
                isCarried() ? JdkScheduling.builder(JdkScheduling.defaultScheduler()) : Thread.ofVirtual();
        ThreadFactory factory =
                builder.name(name).inheritInheritableThreadLocals(false).factory();
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        return task -> {
            Thread thread = requireNonNull(factory.newThread(task));
            thread.setContextClassLoader(loader);
            return thread;
        };
    }

    static String flag() {
        Module module = Mode.class.getModule();
        return "--add-opens java.base/java.lang=" + (module.isNamed() ? module.getName() : "ALL-UNNAMED");
    }

    private static synchronized boolean choose() {
        Boolean known = carried;
        if (known == null) {
            known = !"false".equals(System.getProperty(PROPERTY)) && canCarry();
            carried = known;
        }
        return known;
    }

    private static boolean canCarry() {
        String obstacle;
        if (Runtime.version().feature() != TESTED_RELEASE) {
            obstacle = "The faster carried mode (" + flag() + ") is tested on JDK " + TESTED_RELEASE + " only.";
        } else if (!Thread.class.getModule().isOpen("java.lang", Mode.class.getModule())) {
            obstacle = "For a faster await, start the JVM with " + flag();
        } else if (!SelfTest.passes()) {
            obstacle = "The self-test of the carried mode failed on this JVM, despite " + flag();
        } else {
            return true;
        }
        Log.info("Running in the portable mode. " + obstacle);
        return false;
    }

    /** Checks what {@link CarriedHandoff} assumes: a start and a yield each give the scheduler the same task. */
    private static final class SelfTest implements Runnable {
        /** Only against a hang; the test takes a few milliseconds. */
        private static final Duration LIMIT = Duration.ofSeconds(30);

        private volatile boolean passed;

        static boolean passes() {
            SelfTest test = new SelfTest();
            return Threads.join(
                            Thread.ofPlatform()
                                    .daemon()
                                    .name("loomloop-self-test")
                                    .start(test),
                            LIMIT)
                    && test.passed;
        }

        @Override
        @SuppressWarnings("ThreadPriorityCheck")
        public void run() {
            List<Runnable> tasks = new ArrayList<>();
            try {
                Thread thread = JdkScheduling.builder(tasks::add).start(Thread::yield);
                tasks.getFirst().run();
                boolean yielded = thread.isAlive() && tasks.size() == 2 && tasks.get(0) == tasks.get(1);
                tasks.getFirst().run();
                passed = yielded && !thread.isAlive();
            } catch (RuntimeException | LinkageError error) {
                Log.warn("The carried mode does not work on this JVM", error);
            }
        }
    }
}

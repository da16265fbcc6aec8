package dev.loomloop.core.diagnostics;

import static dev.loomloop.api.Async.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.Action;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.ChildJvm;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.LogCapture;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIf;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class WatchdogTest {
    private static final Duration LIMIT = Duration.ofMillis(100);

    @AutoClose
    private final LogCapture logs = LogCapture.start();

    private final CountDownLatch release = new CountDownLatch(1);
    private volatile boolean holding;

    private boolean isHeld() {
        holding = true;
        return release.getCount() > 0;
    }

    private List<String> stalls() {
        return logs.messages(Level.WARN).stream()
                .filter(line -> line.startsWith("watched "))
                .toList();
    }

    /**
     * Lets the body hold a loop until that is logged and for some limits more, and returns the one report. A first run
     * loads the classes, which on a slow machine would be a stall of its own.
     */
    private String reportOf(Action body) throws Exception {
        EventLoop.run(() -> await(async(() -> await(Promise.resolve(isHeld())))));
        holding = false;
        try (var loop = EventLoop.builder().name("watched").watchdog(LIMIT).start()) {
            try {
                loop.submit(body);
                Eventually.holds("the stall is logged", () -> holding && !stalls().isEmpty());
                Thread.sleep(LIMIT.multipliedBy(3));
                assertThat(stalls()).hasSize(1);
                return stalls().getFirst()
                        + Arrays.toString(logs.throwables(Level.WARN).getLast().getStackTrace());
            } finally {
                release.countDown();
            }
        }
    }

    private void crunch() {
        holding = true;
        while (release.getCount() > 0) {
            Thread.onSpinWait();
        }
    }

    private void block() throws InterruptedException {
        holding = true;
        release.await();
    }

    private void repeat(Consumer<Action> schedule) {
        if (isHeld()) {
            schedule.accept(() -> repeat(schedule));
        }
    }

    @Test
    void cpuWorkInABody() throws Exception {
        assertThat(reportOf(this::crunch)).contains("by CPU work", "compute(", "WatchdogTest.crunch");
    }

    @Test
    void cpuWorkInOneMicrotask() throws Exception {
        assertThat(reportOf(() -> queueMicrotask(this::crunch))).contains("by CPU work", "WatchdogTest.crunch");
    }

    @Test
    void aBlockingCallInABody() throws Exception {
        assertThat(reportOf(this::block)).contains("by a blocking call", "blocking(", "WatchdogTest.block");
    }

    @Test
    void aBlockingCallInACallback() throws Exception {
        assertThat(reportOf(() -> setImmediate(this::block))).contains("by a blocking call", "WatchdogTest.block");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aReadThatBlocksInNativeCode() throws Exception {
        Process silent = new ProcessBuilder("cat").start();
        Thread.ofPlatform().daemon().start(() -> {
            Eventually.holds("the test is over", () -> release.getCount() == 0);
            silent.destroy();
        });
        assertThat(reportOf(() -> {
                    holding = true;
                    silent.getInputStream().transferTo(OutputStream.nullOutputStream());
                }))
                .contains("by a blocking call", "FileInputStream");
    }

    @Test
    void tickStarvation() throws Exception {
        assertThat(reportOf(() -> repeat(next -> nextTick(next)))).contains("by tick starvation", "setImmediate");
    }

    @Test
    void microtaskStarvation() throws Exception {
        assertThat(reportOf(() -> repeat(next -> queueMicrotask(next)))).contains("by microtask starvation");
    }

    @Test
    void starvationByAwaitsOfSettledPromises() throws Exception {
        assertThat(reportOf(() -> {
                    while (isHeld()) {
                        await(Promise.resolve(1));
                    }
                }))
                .contains("by microtask starvation", "await(immediate())", "WatchdogTest.lambda");
    }

    @Test
    void eachStallIsLoggedAlsoAfterAnIdleTime() throws Exception {
        try (var loop = EventLoop.builder().name("watched").watchdog(LIMIT).start()) {
            for (int round = 0; round < 2; round++) {
                Thread.sleep(LIMIT);
                int before = stalls().size();
                loop.submit(() -> Eventually.holds("it is logged", () -> stalls().size() > before))
                        .get();
            }
        }
        assertThat(stalls()).hasSizeGreaterThanOrEqualTo(2);
    }

    @Test
    void aLoopThatIsIdleOrKeepsTurningIsNoStall() {
        EventLoop.builder().name("watched").watchdog(Duration.ofMillis(500)).run(() -> {
            sleep(700);
            repeat(next -> setImmediate(next));
            sleep(700);
            release.countDown();
        });
        assertThat(stalls()).isEmpty();
    }

    @Test
    void oneThreadServesAllLoops() {
        try (var _ = EventLoop.start();
                var _ = EventLoop.start();
                var _ = EventLoop.start()) {
            Eventually.holds(
                    "there is one watchdog",
                    () -> Thread.getAllStackTraces().keySet().stream()
                                    .filter(thread -> thread.getName().equals("loomloop-watchdog"))
                                    .count()
                            == 1);
        }
    }

    @Test
    void theLimitMustBePositive() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> EventLoop.builder().watchdog(Duration.ZERO));
    }

    @Test
    @DisabledIf(value = "dev.loomloop.core.support.TestMode#isCarried", disabledReason = "It has its own carrier")
    void aLackOfCarriersIsReportedByDefault() throws Exception {
        assertThat(ChildJvm.of(Hogged.class)
                        .flags("-Djdk.virtualThreadScheduler.parallelism=1")
                        .run()
                        .successfulOutput())
                .contains("by a lack of carriers");
    }

    static final class Hogged {
        static void main() {
            try (var logs = LogCapture.start()) {
                EventLoop.run(() -> {
                    var hog = Thread.startVirtualThread(() -> {
                        while (logs.messages(Level.WARN).isEmpty()) {
                            Thread.onSpinWait();
                        }
                    });
                    while (hog.isAlive()) {
                        await(immediate());
                    }
                });
                System.out.println(logs.messages(Level.WARN));
            }
        }
    }
}

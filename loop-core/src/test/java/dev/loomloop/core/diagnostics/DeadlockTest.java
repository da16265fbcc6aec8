package dev.loomloop.core.diagnostics;

import static dev.loomloop.api.Async.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.Action;
import dev.loomloop.api.Handler;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.ChildJvm;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.LogCapture;
import dev.loomloop.core.support.TestMode;
import dev.loomloop.core.support.Trace;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Deadlocked threads never end, so they are made in a JVM of their own. */
class DeadlockTest {
    private static final String BOTH_STACKS = "DeadlockException blocked=[want] holder=[hold]";

    private static List<String> outcomes;

    @BeforeAll
    static void deadlock() throws Exception {
        outcomes = ChildJvm.of(Deadlocks.class).run().successfulOutput().lines().toList();
    }

    private static EventLoop.Builder watched() {
        return EventLoop.builder().watchdog(Duration.ofMillis(40)).daemon(true);
    }

    /** Gives a way to run code under a new lock of that kind. */
    private static Handler<Action> newLock(String kind) {
        Lock lock = kind.equals("writeLock") ? new ReentrantReadWriteLock().writeLock() : new ReentrantLock();
        Object monitor = new Object();
        return inside -> {
            if (kind.equals("monitor")) {
                synchronized (monitor) {
                    inside.run();
                }
                return;
            }
            lock.lock();
            try {
                inside.run();
            } finally {
                lock.unlock();
            }
        };
    }

    private static void hold(Handler<Action> lock, Action inside) throws Exception {
        lock.accept(inside);
    }

    private static void want(Handler<Action> lock) throws Exception {
        lock.accept(() -> {});
    }

    @ParameterizedTest
    @ValueSource(strings = {"monitor", "lock", "writeLock"})
    void runFailsWithBothStacks(String kind) {
        assertThat(outcomes)
                .contains(
                        kind + " across await, wanted by a body: " + BOTH_STACKS,
                        kind + " across await, wanted by a callback: " + BOTH_STACKS,
                        kind + " around async, in a body: " + BOTH_STACKS,
                        kind + " around async, in a callback: " + BOTH_STACKS);
    }

    @Test
    void pendingFuturesFailAndCloseReturns() {
        assertThat(outcomes)
                .contains(
                        "waiting future: " + BOTH_STACKS,
                        "deadlocked future: " + BOTH_STACKS,
                        "queued future: " + BOTH_STACKS,
                        "closed");
    }

    @Test
    void aDedicatedThreadIsWatchedWithNoLimitSet() {
        assertThat(outcomes).contains("dedicated: " + BOTH_STACKS);
    }

    @Test
    void aStaticInitialiserThatAwaitsIsRefusedOrFound() {
        assertThat(outcomes)
                .contains(
                        TestMode.isCarried()
                                ? "initialiser: ExceptionInInitializerError blocked=[] holder=[<clinit>]"
                                : "initialiser: DeadlockException blocked=[] holder=[<clinit>]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"monitor", "lock"})
    void aLockThatAnotherThreadHoldsForAWhileIsNoDeadlock(String kind) throws Exception {
        var shared = newLock(kind);
        var taken = new CountDownLatch(1);
        try (var logs = LogCapture.start()) {
            var other = new FutureTask<>(() -> {
                hold(shared, () -> {
                    taken.countDown();
                    Eventually.holds(
                            "the wait is logged",
                            () -> logs.messages(Level.WARN).toString().contains("blocking"));
                    Thread.sleep(300);
                });
                return null;
            });
            Thread.startVirtualThread(other);
            taken.await();
            String result = watched().run(() -> {
                // A waiting body with a lock of its own is the suspect that must not be blamed.
                async(() -> hold(newLock(kind), () -> sleep(1)));
                want(shared);
                return "done";
            });
            other.get();
            assertThat(result).isEqualTo("done");
            assertThat(logs.messages(Level.ERROR)).isEmpty();
        }
    }

    static final class Deadlocks {
        static void main() throws Exception {
            try (var _ = LogCapture.start()) {
                for (String kind : List.of("monitor", "lock", "writeLock")) {
                    locks(kind);
                }
                futures();
                var lock = newLock("lock");
                print(
                        "dedicated",
                        () -> EventLoop.builder()
                                .dedicatedThread(true)
                                .run(() -> hold(lock, () -> async(() -> want(lock)))));
                // Last, because in the portable mode it takes the JDK's carriers for good.
                run("initialiser", () -> {
                    var first = async(Awaits::touch);
                    sleep(1);
                    Awaits.touch();
                    await(first);
                });
            }
        }

        private static void locks(String kind) {
            var first = newLock(kind);
            run(kind + " across await, wanted by a body", () -> {
                async(() -> hold(first, () -> sleep(1)));
                want(first);
            });
            var second = newLock(kind);
            run(kind + " across await, wanted by a callback", () -> {
                setImmediate(() -> want(second));
                hold(second, () -> await(immediate()));
            });
            var third = newLock(kind);
            run(kind + " around async, in a body", () -> hold(third, () -> async(() -> want(third))));
            var fourth = newLock(kind);
            run(
                    kind + " around async, in a callback",
                    () -> setImmediate(() -> hold(fourth, () -> async(() -> want(fourth)))));
        }

        private static void futures() {
            var lock = newLock("monitor");
            try (var loop = watched().start()) {
                var allSubmitted = new CountDownLatch(1);
                CompletableFuture<?> waiting = loop.submit(() -> hold(lock, () -> await(Trace.never())));
                CompletableFuture<?> deadlocked = loop.submit(() -> {
                    allSubmitted.await();
                    want(lock);
                });
                CompletableFuture<?> queued = loop.submit(() -> 1);
                allSubmitted.countDown();
                print("waiting future", catchThrowable(waiting::get).getCause());
                print("deadlocked future", catchThrowable(deadlocked::get).getCause());
                print("queued future", catchThrowable(queued::get).getCause());
            }
            System.out.println("closed");
        }

        private static void run(String name, Action main) {
            print(name, () -> watched().run(() -> main.run()));
        }

        private static void print(String name, Action failing) {
            print(name, catchThrowable(failing::run));
        }

        private static void print(String name, Throwable error) {
            System.out.println(name + ": " + error.getClass().getSimpleName() + " blocked=" + markers(error)
                    + " holder=" + markers(error.getCause()));
        }

        private static Object markers(Throwable error) {
            return Arrays.stream(error.getStackTrace())
                    .map(StackTraceElement::getMethodName)
                    .filter(List.of("hold", "want", "<clinit>")::contains)
                    .collect(Collectors.toSet());
        }
    }

    private static final class Awaits {
        static {
            sleep(50);
        }

        static void touch() {}
    }
}

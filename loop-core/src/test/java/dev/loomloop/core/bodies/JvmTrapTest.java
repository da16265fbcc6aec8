package dev.loomloop.core.bodies;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Action;
import dev.loomloop.api.Async;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.ChildJvm;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.TestMode;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ways in which running bodies on virtual threads can crash, hang or spin a JVM. Each runs in a JVM of its own. */
class JvmTrapTest {
    private static final String ONE_CARRIER = "-Djdk.virtualThreadScheduler.parallelism=1";
    private static final String TWO_CARRIERS = "-Djdk.virtualThreadScheduler.parallelism=2";

    @Test
    void aCallbackMayStartABodyWhileItHoldsAMonitor() throws Exception {
        assertThat(ChildJvm.of(BodyUnderMonitor.class).run().successfulOutput()).contains("cached 5000");
    }

    static final class BodyUnderMonitor {
        static void main() {
            var cache = new ConcurrentHashMap<Integer, Promise<Integer>>();
            EventLoop.run(() -> setImmediate(() -> {
                for (int i = 0; i < 5_000; i++) {
                    synchronized (cache) {
                        cache.computeIfAbsent(i, key -> async(() -> await(Promise.resolve(key))));
                        assertThat(Thread.holdsLock(cache)).isTrue();
                    }
                }
            }));
            System.out.println("cached " + cache.size());
        }
    }

    @Test
    void asyncAndAwaitInAStaticInitialiserDoNotHang() throws Exception {
        assertThat(ChildJvm.of(StaticInitialisers.class)
                        .flags(TWO_CARRIERS)
                        .run()
                        .successfulOutput())
                .containsPattern("async: .*static initiali[sz]er")
                .containsPattern(TestMode.isCarried() ? "await: .*static initiali[sz]er" : "await: null")
                .contains("the loop goes on");
    }

    static final class StaticInitialisers {
        static final class Starts {
            static final Promise<Integer> VALUE = async(() -> 1);
        }

        static final class Awaits {
            static final Object VALUE = await(delay(1));
        }

        static void main() {
            EventLoop.run(() -> {
                report("async", () -> Starts.VALUE);
                report("await", () -> Awaits.VALUE);
                sleep(5);
                System.out.println("the loop goes on");
            });
        }

        private static void report(String name, Supplier<Object> initialise) {
            try {
                System.out.println(name + ": " + initialise.get());
            } catch (ExceptionInInitializerError e) {
                System.out.println(name + ": " + e.getCause().getMessage());
            }
        }
    }

    @Test
    void socketPollersFirstStartedOnALoopOutliveIt() throws Exception {
        assertThat(ChildJvm.of(FirstSocket.class).run().successfulOutput()).contains("read 7", "read 8");
    }

    static final class FirstSocket {
        static void main() throws Exception {
            EventLoop.run(() -> readLate(7));
            try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
                executor.submit(() -> readLate(8)).get();
            }
        }

        private static int readLate(int value) throws IOException {
            InetAddress loopback = InetAddress.getLoopbackAddress();
            try (var server = new ServerSocket(0, 1, loopback);
                    var client = new Socket(loopback, server.getLocalPort());
                    var accepted = server.accept()) {
                Executors.newSingleThreadScheduledExecutor(
                                Thread.ofPlatform().daemon().factory())
                        .schedule(
                                () -> {
                                    accepted.getOutputStream().write(value);
                                    return null;
                                },
                                30,
                                TimeUnit.MILLISECONDS);
                System.out.println("read " + client.getInputStream().read());
            }
            return value;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"immediates", "ticks", "awaits"})
    void aBusyLoopSharesTheOnlyCarrier(String work) throws Exception {
        assertThat(ChildJvm.of(BusyLoop.class).flags(ONE_CARRIER).run(work).successfulOutput())
                .contains("shared");
    }

    static final class BusyLoop {
        private static volatile boolean otherThreadRan;

        static void main(String[] args) {
            EventLoop.run(() -> {
                Thread.ofPlatform().start(() -> {
                    LockSupport.parkNanos(20_000_000);
                    Thread.startVirtualThread(() -> otherThreadRan = true);
                });
                switch (args[0]) {
                    case "immediates" -> repeat(Async::setImmediate);
                    case "ticks" -> repeat(Async::nextTick);
                    default -> {
                        while (!otherThreadRan) {
                            await(Promise.resolve(1));
                        }
                    }
                }
            });
            System.out.println("shared");
        }

        private static void repeat(Consumer<Action> schedule) {
            if (!otherThreadRan) {
                schedule.accept(() -> repeat(schedule));
            }
        }
    }

    @Test
    void anIdleLoopUsesNoCpuEvenAfterInterrupts() throws Exception {
        assertThat(ChildJvm.of(Idle.class).run().successfulOutput()).contains("idle");
    }

    static final class Idle {
        static void main() throws Exception {
            try (var loop = EventLoop.start()) {
                var threads = new LinkedBlockingQueue<Thread>();
                loop.submit(() -> shield(() -> {
                    threads.add(Thread.currentThread());
                    await(Promise.from(release));
                }));
                loop.execute(() -> {
                    threads.add(Thread.currentThread());
                    Thread.currentThread().interrupt();
                });
                threads.take().interrupt();
                threads.take().interrupt();
                Eventually.holds("a tenth of a second passes with no thread working", () -> {
                    long before = cpuNanosOfOtherThreads();
                    LockSupport.parkNanos(100_000_000);
                    return cpuNanosOfOtherThreads() - before < 1_000_000;
                });
                System.out.println("idle");
                release.complete(null);
            }
        }

        private static final CompletableFuture<Void> release = new CompletableFuture<>();

        private static long cpuNanosOfOtherThreads() {
            var threads = ManagementFactory.getThreadMXBean();
            return Arrays.stream(threads.getAllThreadIds())
                    .filter(id -> id != Thread.currentThread().threadId())
                    .map(threads::getThreadCpuTime)
                    .sum();
        }
    }
}

package dev.loomloop.core.bodies;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.queueMicrotask;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.sleep;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.Action;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.Trace;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** A body that blocks in something other than {@code await} keeps the loop, and threads that it makes are not the loop's. */
class BlockedBodyTest {
    private final Trace trace = new Trace();

    @Test
    @SuppressWarnings("ThreadPriorityCheck") // A yield is one of the ways to block.
    void nothingElseRunsWhileABodyOrACallbackBlocks() throws Exception {
        Action blocks = () -> {
            nextTick(trace.logs("tick"));
            Thread.sleep(3);
            Thread.yield();
            LockSupport.parkNanos(1_000);
            trace.log("blocked");
        };

        assertThat(trace.of(() -> {
                    async(() -> {
                        await(Promise.resolve(1));
                        blocks.run();
                    });
                    setImmediate(blocks);
                    blocks.run();
                }))
                .containsExactly("blocked", "tick", "blocked", "tick", "blocked", "tick");
    }

    @Test
    void aBodyCanWaitForAMonitorThatAnotherThreadHolds() throws Exception {
        var lock = new Object();
        var held = new CountDownLatch(1);
        assertThat(trace.of(() -> {
                    Thread body = Thread.currentThread();
                    Thread.ofPlatform().start(() -> {
                        synchronized (lock) {
                            held.countDown();
                            Eventually.holds("the body blocks", () -> body.getState() == Thread.State.BLOCKED);
                        }
                    });
                    held.await();
                    nextTick(trace.logs("tick"));
                    synchronized (lock) {
                        trace.log("entered");
                    }
                }))
                .containsExactly("entered", "tick");
    }

    @Test
    void aStrayUnparkDoesNotResumeAWaitingBody() {
        assertThat(trace.of(() -> {
                    Thread body = Thread.currentThread();
                    LockSupport.unpark(body);
                    setTimeout(
                            () -> {
                                LockSupport.unpark(body);
                                Thread.sleep(5);
                                trace.stamp("unparked");
                            },
                            5);
                    sleep(10);
                    trace.stamp("resumed");
                }))
                .containsExactly("unparked@5", "resumed@10");
    }

    @Test
    void aVirtualThreadMadeOnTheLoopRunsBesideIt() throws Exception {
        EventLoop.run(() -> {
            try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
                var nested = executor.submit(() -> executor.submit(() -> {
                            Thread.sleep(1);
                            return catchThrowable(Loop::current);
                        })
                        .get());
                assertThat(nested.get()).isInstanceOf(IllegalStateException.class);
            }
        });
    }

    @Test
    void aVirtualThreadMadeOnTheLoopOutlivesIt() throws Exception {
        var release = new CompletableFuture<Void>();
        Thread survivor = EventLoop.run(() -> Thread.startVirtualThread(() -> {
            release.join();
            LockSupport.parkNanos(1_000_000);
        }));
        release.complete(null);

        assertThat(survivor.join(ofSeconds(20))).isTrue();
    }

    @Test
    void takingStackTracesFromOutsideLosesNoResume() throws Exception {
        var threads = new ConcurrentLinkedQueue<Thread>();
        var samples = new AtomicInteger();
        try (var loop = EventLoop.start()) {
            Callable<Integer> worker = () -> {
                threads.add(Thread.currentThread());
                int missed = 0;
                for (int i = 0; i < 5_000 || samples.get() < 500; i++) {
                    int sent = i;
                    missed += sent
                            - await(i % 2 == 0 ? async(() -> sent) : immediate().then(_ -> sent));
                }
                return missed;
            };
            loop.execute(() -> threads.add(Thread.currentThread()));
            var both = loop.submit(() -> await(Promise.all(List.of(async(worker), async(worker)))));
            while (!both.isDone()) {
                threads.forEach(thread -> samples.addAndGet(Math.min(1, thread.getStackTrace().length)));
            }

            assertThat(both.get()).containsExactly(0, 0);
        }
    }

    @Test
    void aCallbacksInterruptEndsWithTheCallback() {
        Action reportAndInterrupt = () -> {
            trace.log(Thread.currentThread().isInterrupted());
            Thread.currentThread().interrupt();
        };

        assertThat(trace.of(() -> {
                    for (int i = 0; i < 2; i++) {
                        nextTick(reportAndInterrupt);
                        queueMicrotask(reportAndInterrupt);
                        setImmediate(reportAndInterrupt);
                        setTimeout(reportAndInterrupt, 1);
                    }
                }))
                .hasSize(8)
                .containsOnly("false");
    }

    @Test
    void anInterruptedCallbackCanStartABody() {
        assertThat(trace.of(() -> setImmediate(() -> {
                    Thread.currentThread().interrupt();
                    async(() -> trace.stampOutcome(() -> sleep(1)));
                    trace.log("still interrupted: " + Thread.currentThread().isInterrupted());
                })))
                .containsExactly("still interrupted: true", "returned@1");
    }

    @Test
    void aMonitorHeldAcrossAwaitIsStillHeldAfterwards() {
        var lock = new Object();

        assertThat(trace.of(() -> {
                    setImmediate(() -> trace.log("callback holds it: " + Thread.holdsLock(lock)));
                    synchronized (lock) {
                        sleep(1);
                        trace.log("body holds it: " + Thread.holdsLock(lock));
                    }
                }))
                .containsExactly("callback holds it: false", "body holds it: true");
    }

    /** By reflection, because the API is a preview in Java 25. */
    @Test
    void aStructuredTaskScopesForkRunsBesideTheLoop() throws Exception {
        Class<?> type = Class.forName("java.util.concurrent.StructuredTaskScope");
        Runnable fork = () -> {
            LockSupport.parkNanos(1_000_000);
            trace.log(catchThrowable(Loop::current).getClass().getSimpleName());
        };

        assertThat(trace.of(() -> {
                    try (var scope = (AutoCloseable) type.getMethod("open").invoke(null)) {
                        type.getMethod("fork", Runnable.class).invoke(scope, fork);
                        sleep(1);
                        type.getMethod("join").invoke(scope);
                    }
                }))
                .containsExactly("IllegalStateException");
    }
}

package dev.loomloop.core.bodies;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.compute;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withSignal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OffloadTest {
    private final Trace trace = new Trace();
    private final AbortController controller = new AbortController();

    @Test
    void offloadUsesVirtualThreadsAndComputePlatformThreads() {
        EventLoop.run(() -> {
            assertThat(await(offload(Thread::currentThread, AbortSignal.never()))
                            .isVirtual())
                    .isTrue();
            assertThat(await(compute(Thread::currentThread, AbortSignal.never()))
                            .isVirtual())
                    .isFalse();
            assertThatIllegalStateException().isThrownBy(() -> blocking(() -> Loop.current()));
        });
    }

    @Test
    void blockingRethrowsTheOriginal() {
        var failure = new IOException();

        assertThatThrownBy(() -> EventLoop.run(() -> blocking(() -> {
                    throw failure;
                })))
                .isSameAs(failure);
    }

    @Test
    void workBeyondTheBoundWaitsItsTurn() {
        var running = new AtomicInteger();
        var peak = new AtomicInteger();
        var together = new CyclicBarrier(3);
        EventLoop.builder().offloadLimit(3).run(() -> {
            await(Promise.all(IntStream.range(0, 60)
                    .mapToObj(_ -> offload(() -> {
                        peak.accumulateAndGet(running.incrementAndGet(), Math::max);
                        together.await();
                        running.decrementAndGet();
                    }))
                    .toList()));
        });

        assertThat(peak).hasValue(3);
    }

    @Test
    void oneTasksThreadLocalsAndInterruptDoNotReachTheNext() {
        var local = new ThreadLocal<String>();
        Callable<Boolean> task = () -> {
            boolean clean = local.get() == null && !Thread.currentThread().isInterrupted();
            local.set("dirty");
            Thread.currentThread().interrupt();
            return clean;
        };

        List<Boolean> clean = EventLoop.builder()
                .offloadLimit(1)
                .run(() -> await(Promise.all(List.of(offload(task), offload(task), offload(task)))));

        assertThat(clean).containsExactly(true, true, true);
    }

    @Test
    void yourOwnExecutorRunsTheWorkOrRejectsThePromise() {
        var executor = Executors.newSingleThreadExecutor(
                Thread.ofPlatform().name("mine").factory());
        EventLoop.run(() -> {
            assertThat(await(offload(() -> Thread.currentThread().getName(), executor)))
                    .isEqualTo("mine");
            executor.shutdown();
            Promise<Integer> refused = offload(() -> 1, executor);
            assertThatThrownBy(() -> await(refused)).isInstanceOf(RejectedExecutionException.class);
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSignalInterruptsTheWorkAndThePromiseWaitsForItsEnd(boolean cpuBound) {
        Callable<String> work = () -> {
            try {
                controller.abort();
                return new LinkedBlockingQueue<String>().take();
            } finally {
                trace.log("work ended");
            }
        };

        assertThat(trace.of(() -> trace.stampOutcome(() ->
                        await(cpuBound ? compute(work, controller.signal()) : offload(work, controller.signal())))))
                .containsExactly("work ended", "AbortException@0");
    }

    @Test
    void abortedWorkThatHasNotStartedNeverDoes() {
        var release = new CountDownLatch(1);
        trace.builder().offloadLimit(1).run(() -> {
            offload(() -> release.await());
            Promise<Boolean> queued = offload(() -> trace.lines().add("started"), controller.signal());
            controller.abort();
            trace.stampOutcome(() -> await(queued));
            release.countDown();
        });

        assertThat(trace.lines()).containsExactly("AbortException@0");
    }

    @Test
    void anAbortDoesNotLoseWhatBlockingWorkHasAlreadyTaken() {
        assertThat(trace.of(() -> withSignal(controller.signal(), () -> {
                    trace.log(blocking(() -> {
                        controller.abort();
                        while (!Thread.currentThread().isInterrupted()) {
                            LockSupport.park();
                        }
                        return "item";
                    }));
                    trace.stampOutcome(() -> sleep(1));
                })))
                .containsExactly("item", "AbortException@0");
    }
}

package dev.loomloop.workers;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.Action;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.ThreadLeaks;
import dev.loomloop.workers.memory.Atomics;
import dev.loomloop.workers.memory.Int32Array;
import dev.loomloop.workers.memory.SharedArrayBuffer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class TerminationTest {
    private static void spinWithChecks() {
        while (true) {
            Worker.checkpoint();
        }
    }

    @Test
    void endsAWorkerWhateverItWaitsFor() {
        Int32Array cell = new Int32Array(new SharedArrayBuffer(4));
        List<Action> waits = List.of(
                () -> {},
                () -> sleep(60_000),
                () -> Thread.sleep(60_000),
                () -> Atomics.wait(cell, 0, 0),
                () -> async(() -> Atomics.wait(cell, 0, 0)),
                () -> setImmediate(() -> Atomics.wait(cell, 0, 0)),
                () -> setImmediate(() -> Thread.sleep(60_000)),
                () -> setImmediate(TerminationTest::spinWithChecks),
                TerminationTest::spinWithChecks);
        try (var _ = ThreadLeaks.watch()) {
            EventLoop.run(() -> {
                for (Action wait : waits) {
                    Worker worker = Worker.start(port -> {
                        port.onMessage(_ -> {});
                        port.postMessage("ready");
                        wait.run();
                    });
                    worker.receive();
                    sleep(5);
                    assertThat(await(worker.terminate())).isEqualTo(1);
                    assertThat(await(worker.exited())).isEqualTo(1);
                }
            });
        }
        assertThat(Atomics.notify(cell, 0)).isZero();
    }

    @Test
    void endsACallbackThatBlocksOnlyAfterTheTermination() {
        EventLoop.run(() -> {
            Worker worker = Worker.start(port -> {
                setImmediate(() -> Thread.sleep(60_000));
                port.postMessage("ready");
                while (!Worker.current().signal().isAborted()) {
                    Thread.onSpinWait();
                }
                Thread.interrupted();
            });
            worker.receive();
            assertThat(await(worker.terminate())).isEqualTo(1);
        });
    }

    @Test
    void endsABodyOtherThanMainThatBlocks() {
        EventLoop.run(() -> {
            Worker worker = Worker.start(port -> await(async(() -> {
                port.postMessage("ready");
                Thread.sleep(60_000);
            })));
            worker.receive();
            assertThat(await(worker.terminate())).isEqualTo(1);
        });
    }

    @Test
    void terminatingAtOnceIsNoFailure() {
        EventLoop.run(() -> {
            for (int i = 0; i < 100; i++) {
                assertThat(await(Worker.start(port -> port.receive()).terminate()))
                        .isEqualTo(1);
            }
        });
    }

    @Test
    void aWrappedTerminationIsNoFailure() {
        assertThat(errorsOfTerminating(() -> {})).isEmpty();
    }

    @Test
    void aWrappedTerminationDoesNotHideAFailedCleanUp() {
        IOException failure = new IOException("clean-up");
        List<Throwable> errors = errorsOfTerminating(() -> {
            throw failure;
        });
        assertThat(errors).hasSize(1);
        assertThat(errors.getFirst().getCause().getSuppressed()).containsExactly(failure);
    }

    /** Terminates a worker that wraps whatever stops it: once if its clean-up has failed, and else twice. */
    private static List<Throwable> errorsOfTerminating(AutoCloseable resource) {
        List<Throwable> errors = new ArrayList<>();
        EventLoop.run(() -> {
            Worker worker = Worker.start(port -> {
                try (resource) {
                    port.postMessage("ready");
                    sleep(60_000);
                } catch (RuntimeException stop) {
                    throw new IllegalStateException(
                            stop.getSuppressed().length > 0 ? stop : new RuntimeException(stop));
                }
            });
            worker.onError(errors::add);
            worker.receive();
            await(worker.terminate());
        });
        return errors;
    }

    @Test
    void closeWaitsForFinallyBlocks() {
        AtomicBoolean cleanedUp = new AtomicBoolean();
        EventLoop.run(() -> {
            try (Worker worker = Worker.start(port -> {
                try {
                    port.postMessage("ready");
                    sleep(60_000);
                } finally {
                    shield(() -> sleep(5));
                    cleanedUp.set(true);
                }
            })) {
                worker.receive();
            }
            assertThat(cleanedUp).isTrue();
        });
    }

    private static void ignoreTermination(AtomicBoolean released) {
        while (!released.get()) {
            Thread.onSpinWait();
        }
    }

    @Test
    void aWorkerThatIgnoresItIsReportedWithItsStack() {
        AtomicBoolean released = new AtomicBoolean();
        try {
            EventLoop.run(() -> {
                Worker worker = Worker.builder().grace(Duration.ZERO).start(port -> {
                    port.postMessage("ready");
                    ignoreTermination(released);
                });
                worker.receive();
                assertThatThrownBy(() -> await(worker.terminate()))
                        .isInstanceOf(IllegalStateException.class)
                        .hasStackTraceContaining("ignoreTermination");
                assertThat(await(worker.exited())).isEqualTo(1);
            });
        } finally {
            released.set(true);
        }
    }

    @Test
    void aFailureReachesTheParentEvenIfTheCleanUpHangs() {
        AtomicBoolean released = new AtomicBoolean();
        IllegalArgumentException failure = new IllegalArgumentException("first");
        try {
            assertThatThrownBy(() -> EventLoop.run(() -> Worker.builder()
                            .grace(Duration.ZERO)
                            .start(_ -> {
                                setImmediate(() -> {
                                    throw failure;
                                });
                                try {
                                    sleep(60_000);
                                } finally {
                                    ignoreTermination(released);
                                }
                            })))
                    .isSameAs(failure)
                    .hasStackTraceContaining("ignoreTermination");
        } finally {
            released.set(true);
        }
    }

    /** The workers stop only after the timer and the body have run, so one that held either up would hang the test. */
    @Test
    void spinningWorkersDelayNeitherATimerNorABody() {
        int cores = Runtime.getRuntime().availableProcessors();
        for (int count : new int[] {cores, 2 * cores}) {
            EventLoop.run(() -> {
                List<Worker> workers = new ArrayList<>();
                for (int i = 0; i < count; i++) {
                    workers.add(Worker.start(port -> {
                        port.postMessage("spinning");
                        spinWithChecks();
                    }));
                }
                workers.forEach(Worker::receive);
                long start = System.nanoTime();
                Deferred<Long> fired = Promise.withResolvers();
                setTimeout(() -> fired.resolve(System.nanoTime() - start), 300);
                for (int i = 0; i < 3; i++) {
                    await(async(() -> sleep(100)));
                }
                // The margin is for a machine that is busy with much else.
                assertThat(Duration.ofNanos(await(fired.promise())))
                        .isBetween(Duration.ofMillis(300), Duration.ofSeconds(2));
                assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(2));
                assertThat(await(Promise.all(
                                workers.stream().map(Worker::terminate).toList())))
                        .containsOnly(1);
            });
        }
    }
}

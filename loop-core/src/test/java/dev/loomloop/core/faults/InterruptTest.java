package dev.loomloop.core.faults;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.compute;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.runScope;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.supervise;
import static dev.loomloop.api.Async.withSignal;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.api.callbacks.Callbacks.awaitCancellable;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Action;
import dev.loomloop.api.Promise;
import dev.loomloop.api.events.EventEmitter;
import dev.loomloop.api.events.EventKey;
import dev.loomloop.api.stream.AsyncChannel;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.sync.AsyncMutex;
import dev.loomloop.api.sync.AsyncSemaphore;
import dev.loomloop.api.sync.SingleFlight;
import dev.loomloop.api.task.Concurrently;
import dev.loomloop.api.task.Retrier;
import dev.loomloop.api.task.TimeSlice;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.LoopGroup;
import dev.loomloop.core.Stepper;
import dev.loomloop.core.VirtualClock;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.TestMode;
import dev.loomloop.core.support.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An interrupt at each point where a thread can wait. */
class InterruptTest {
    private static final long HOUR = 3_600_000;

    enum BodyWait {
        PROMISE(() -> await(Trace.never())),
        FUTURE(() -> await(new CompletableFuture<>())),
        SLEEP(() -> sleep(HOUR)),
        BLOCKING(() -> blocking(() -> new CountDownLatch(1).await())),
        TIMEOUT(() -> withTimeout(ofHours(1), () -> sleep(HOUR))),
        SCOPE(() -> runScope(scope -> scope.fork(() -> sleep(HOUR)))),
        SUPERVISOR(() -> supervise(_ -> {}, scope -> scope.fork(() -> sleep(HOUR)))),
        SIGNAL(() -> withSignal(AbortSignal.never(), () -> sleep(HOUR))),
        RECEIVE(() -> new AsyncChannel<String>(0).receive()),
        SEND(() -> new AsyncChannel<String>(0).send("item")),
        GENERATOR(() -> AsyncStream.generate(_ -> sleep(HOUR)).toList()),
        LISTENER(() -> AsyncStream.fromListener(_ -> () -> {}).toList()),
        EVENT(() -> new EventEmitter().waitFor(EventKey.of("never"))),
        CALLBACK(() -> awaitCancellable(_ -> () -> {})),
        MAPPED_LIST(() -> Concurrently.forEach(List.of(1, 2), 1, _ -> sleep(HOUR))),
        MAPPED_STREAM(() -> Concurrently.map(AsyncStream.of(1, 2), 1, _ -> await(Trace.never()))
                .toList()),
        SHARED_LOAD(() -> new SingleFlight<String, String>().get("key", () -> await(Trace.never()))),
        RETRY(() -> Retrier.attempts(2).backoff(ofHours(1), ofHours(1)).call(Trace.failsWith("busy"))),
        TIME_SLICE(() -> {
            var slice = new TimeSlice(Duration.ZERO);
            while (true) {
                slice.giveWayIfUsedUp();
            }
        }),
        LOCK(() -> {
            var mutex = new AsyncMutex();
            try (var _ = await(async(mutex::lock))) {
                mutex.lock().close();
            }
        }),
        PERMIT(() -> {
            var semaphore = new AsyncSemaphore(1);
            try (var _ = semaphore.acquire()) {
                semaphore.acquire().close();
            }
        });

        @SuppressWarnings("ImmutableEnumChecker")
        private final Action code;

        BodyWait(Action code) {
            this.code = code;
        }
    }

    @ParameterizedTest
    @EnumSource
    void abortsAWaitingBodyAndLeavesNothingBehind(BodyWait wait) {
        try (EventLoop loop = EventLoop.start()) {
            var thread = new CompletableFuture<Thread>();
            CompletableFuture<Throwable> outcome = loop.submit(() -> {
                thread.complete(Thread.currentThread());
                return catchThrowable(wait.code::run);
            });
            loop.submit(() -> "the body has given way").join();

            thread.join().interrupt();

            assertThat(outcome.join())
                    .isInstanceOf(AbortException.class)
                    .hasCauseInstanceOf(InterruptedException.class);
            var left = loop.submit(loop::metrics).join();
            assertThat(left.bodies()).isEqualTo(1);
            assertThat(left.keptAliveBy()).isEmpty();
        }
    }

    @Test
    void aCallerThatIsAlreadyInterruptedHasRunAbortMainAndKeepsItsFlag() {
        Thread.currentThread().interrupt();

        assertThatThrownBy(() -> EventLoop.run(() -> sleep(HOUR))).isInstanceOf(AbortException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void closeStillWaitsForTheCleanUpAndKeepsTheFlag() {
        Thread closer = Thread.currentThread();
        var cleanedUp = new AtomicBoolean();
        EventLoop loop = EventLoop.start();
        loop.submit(() -> {
            try {
                sleep(HOUR);
            } finally {
                closer.interrupt();
                shield(() -> sleep(20));
                cleanedUp.set(true);
            }
        });

        loop.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(cleanedUp).isTrue();
    }

    @Test
    void aGroupsCloseStillWaitsForEachLoopAndKeepsTheFlag() {
        LoopGroup group = LoopGroup.start(2);
        var bodies = group.submitToEach(() -> shield(() -> await(delay(20))));
        Thread.currentThread().interrupt();

        group.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(bodies).allMatch(body -> body.state() == Future.State.SUCCESS);
    }

    @Test
    void aStepThrowsAndKeepsTheFlagAndALaterOneLosesNothing() {
        try (Stepper stepper = EventLoop.builder().startStepped(new VirtualClock())) {
            Thread caller = Thread.currentThread();
            var gate = new CompletableFuture<String>();
            CompletableFuture<String> result = stepper.loop()
                    .submit(() -> blocking(() -> {
                        caller.interrupt();
                        return gate.get();
                    }));

            assertThatThrownBy(stepper::runUntilIdle)
                    .isInstanceOf(AbortException.class)
                    .hasCauseInstanceOf(InterruptedException.class);
            assertThat(Thread.interrupted()).isTrue();
            gate.complete("done");
            stepper.runUntilIdle();
            assertThat(result).isCompletedWithValue("done");
        }
    }

    @Test
    void aShieldedWaitEndsInItsOwnTimeAndTheNextOneThrows() {
        try (EventLoop loop = EventLoop.start()) {
            var thread = new CompletableFuture<Thread>();
            var gate = new CompletableFuture<String>();
            CompletableFuture<List<Object>> outcome = loop.submit(() -> {
                thread.complete(Thread.currentThread());
                return List.of(
                        shield(() -> await(gate)),
                        catchThrowable(() -> sleep(HOUR)).getClass());
            });
            loop.submit(() -> "the body has given way").join();

            thread.join().interrupt();
            loop.submit(() -> "the loop has heard of it").join();
            gate.complete("done");

            assertThat(outcome.join()).containsExactly("done", AbortException.class);
        }
    }

    @Test
    void aGeneratorThatWaitsForDemandFailsItsStream() {
        EventLoop.run(() -> {
            var thread = new CompletableFuture<Thread>();
            Iterator<Integer> items = AsyncStream.<Integer>generate(out -> {
                        thread.complete(Thread.currentThread());
                        while (true) {
                            out.emit(1);
                        }
                    })
                    .iterator();
            items.next();

            thread.join().interrupt();
            await(immediate());

            assertThatThrownBy(items::hasNext)
                    .isInstanceOf(AbortException.class)
                    .hasRootCauseInstanceOf(InterruptedException.class);
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void offloadedWorkRejectsItsPromiseWithWhatItThrows(boolean cpuBound) {
        Throwable thrown = EventLoop.run(() -> {
            var thread = new CompletableFuture<Thread>();
            Action work = () -> {
                thread.complete(Thread.currentThread());
                Thread.sleep(HOUR);
            };
            Promise<Void> result = cpuBound ? compute(work) : offload(work);
            await(thread).interrupt();
            return catchThrowable(() -> await(result));
        });

        assertThat(thrown).isInstanceOf(InterruptedException.class);
    }

    @Test
    void aFuturesGetThrowsAndTheBodyGoesOn() throws Exception {
        try (EventLoop loop = EventLoop.start()) {
            Thread caller = Thread.currentThread();
            var gate = new CompletableFuture<String>();
            CompletableFuture<String> result = loop.submit(() -> {
                blocking(() -> Eventually.holds("get waits", () -> caller.getState() == Thread.State.WAITING));
                caller.interrupt();
                return await(gate);
            });

            assertThatThrownBy(result::get).isInstanceOf(InterruptedException.class);
            gate.complete("done");
            assertThat(result.get()).isEqualTo("done");
        }
    }

    @Test
    void theLoopsOwnThreadsTakeNoNoticeWhetherIdleOrBusy() throws Exception {
        try (EventLoop loop = EventLoop.builder().name("loomloop-interrupted").start()) {
            List<Thread> threads = new ArrayList<>();
            threads.add(
                    CompletableFuture.supplyAsync(Thread::currentThread, loop).join());
            Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().startsWith("loomloop-interrupted-"))
                    .forEach(threads::add);
            assertThat(threads).as("its own, the keeper and any carrier").hasSize(TestMode.isCarried() ? 3 : 2);

            for (int round = 0; round < 100; round++) {
                threads.forEach(Thread::interrupt);
                CompletableFuture<Boolean> interrupted = loop.submit(() -> {
                    sleep(1);
                    return Thread.currentThread().isInterrupted();
                });
                threads.forEach(Thread::interrupt);

                assertThat(interrupted.get()).isFalse();
            }
            assertThat(threads).allMatch(Thread::isAlive);
        }
    }
}

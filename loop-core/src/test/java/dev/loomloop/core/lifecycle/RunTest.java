package dev.loomloop.core.lifecycle;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.queueMicrotask;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setInterval;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Phases;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.ThreadLeaks;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** How {@code EventLoop.run} ends. */
class RunTest {
    private final Trace trace = new Trace();
    private final IOException failure = new IOException("failure");

    private void fail() throws IOException {
        throw failure;
    }

    @Test
    void returnsMainsResultOnceNothingIsLeftToDoAndLeavesNoThread() {
        try (var _ = ThreadLeaks.watch()) {
            String result = EventLoop.run(() -> {
                setTimeout(() -> offload(() -> {}).andFinally(trace.logs("last work")), 2);
                return "result";
            });

            assertThat(result).isEqualTo("result");
            assertThat(trace.lines()).containsExactly("last work");
        }
    }

    @Test
    void throwsWhatMainThrowsWithoutWaitingForTimers() {
        assertThatThrownBy(() -> EventLoop.run(() -> {
                    setInterval(() -> {}, 1);
                    sleep(1);
                    fail();
                }))
                .isSameAs(failure);
    }

    @Test
    void anUncaughtErrorEndsItAfterUnwindingTheBodies() {
        assertThatThrownBy(() -> EventLoop.run(() -> {
                    Phases.beforeExit(trace.logs("beforeExit"));
                    Phases.exit(trace.logs("exit"));
                    setImmediate(this::fail);
                    try {
                        sleep(ofHours(1));
                    } finally {
                        trace.log("finally");
                    }
                }))
                .isSameAs(failure);
        assertThat(trace.lines()).containsExactly("finally", "exit");
    }

    @Test
    void anUnhandledRejectionEndsItAndLaterErrorsAreSuppressedOnIt() {
        var second = new IOException("second");

        assertThatThrownBy(() -> EventLoop.run(() -> {
                    Promise.reject(failure);
                    Promise.reject(second);
                }))
                .isSameAs(failure);
        assertThat(failure.getSuppressed()).containsExactly(second);
    }

    @Test
    void aHookThatRethrowsEndsIt() {
        var builder = EventLoop.builder().onUncaughtException(error -> {
            throw error;
        });

        assertThatThrownBy(() -> builder.run(() -> nextTick(this::fail))).isSameAs(failure);
    }

    @Test
    void aMainThatCanNeverFinishShowsWhereEachBodyWaits() {
        try (var _ = ThreadLeaks.watch()) {
            assertThatThrownBy(() -> EventLoop.run(() -> {
                        async(RunTest::childWaitsHere);
                        mainWaitsHere();
                    }))
                    .hasMessageContainingAll("ref()", "fromCallback")
                    .hasStackTraceContaining("mainWaitsHere")
                    .hasStackTraceContaining("childWaitsHere");
        }
    }

    private static void mainWaitsHere() {
        await(Trace.never());
    }

    private static void childWaitsHere() {
        await(Trace.never());
    }

    @Test
    void bodiesStillWaitingAreUnwoundAndTheirPromisesRunNoReactions() {
        assertThat(trace.of(() -> {
                    async(() -> trace.stampOutcome(RunTest::childWaitsHere)).andFinally(trace.logs("reaction"));
                    async(RunTest::childWaitsHere);
                }))
                .containsExactly("AbortException@0");
    }

    @Test
    void anErrorFromUnwindingIsNotLost() {
        assertThatThrownBy(() -> EventLoop.run(() -> {
                    async(() -> {
                        try (AutoCloseable _ = this::fail) {
                            assertThatThrownBy(RunTest::childWaitsHere).isInstanceOf(AbortException.class);
                        }
                    });
                }))
                .isSameAs(failure);
    }

    @Test
    void beforeExitRunsEachTimeTheLoopEmptiesAndOnlyATimerOrImmediateRevivesIt() {
        var rounds = new AtomicInteger();

        assertThat(trace.of(() -> Phases.beforeExit(() -> {
                    trace.log("beforeExit");
                    switch (rounds.incrementAndGet()) {
                        case 1 -> setTimeout(trace.logs("timer"), 1);
                        case 2 -> setImmediate(trace.logs("immediate"));
                        default -> nextTick(trace.logs("tick"));
                    }
                })))
                .containsExactly("beforeExit", "timer", "beforeExit", "immediate", "beforeExit", "tick");
    }

    @Test
    void ofWhatAnExitHookSchedulesOnlyMicrotasksRun() {
        assertThat(trace.of(() -> {
                    Phases.exit(() -> {
                        nextTick(trace.logs("tick"));
                        setImmediate(trace.logs("immediate"));
                        setTimeout(trace.logs("timer"), 1);
                        queueMicrotask(trace.logs("microtask"));
                    });
                }))
                .containsExactly("microtask");
    }

    @Test
    void aBodyStartedByAnExitHookLeavesNoThread() {
        try (var _ = ThreadLeaks.watch()) {
            assertThat(trace.of(() -> Phases.exit(() -> async(() -> trace.stampOutcome(() -> sleep(1))))))
                    .containsExactly("AbortException@0");
        }
    }

    @Test
    void interruptingTheCallerUnwindsMain() throws Exception {
        var waiting = new CountDownLatch(1);
        var thrown = new CompletableFuture<Throwable>();
        Thread caller = Thread.ofPlatform()
                .start(() -> thrown.complete(catchThrowable(() -> EventLoop.run(() -> {
                    waiting.countDown();
                    sleep(ofHours(1));
                }))));
        waiting.await();
        caller.interrupt();

        assertThat(thrown.get()).isInstanceOf(AbortException.class);
    }

    @Test
    void shieldedCleanUpMayCombineBodiesOfItsOwn() {
        assertThat(trace.of(() -> {
                    async(() -> {
                        try {
                            childWaitsHere();
                        } finally {
                            shield(() -> await(Promise.all(async(() -> sleep(1)), async(() -> sleep(2)))));
                            trace.stamp("cleaned up");
                        }
                    });
                }))
                .containsExactly("cleaned up@2");
    }
}

package dev.loomloop.core.cancellation;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.currentSignal;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withSignal;
import static dev.loomloop.api.Async.withTimeout;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Trace;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class AbortedBodyTest {
    private final Trace trace = new Trace();
    private final AbortController controller = new AbortController();

    @Test
    void everyLaterWaitThrowsExceptInAShield() {
        assertThat(trace.of(() -> {
                    setTimeout(controller::abort, 5);
                    withSignal(controller.signal(), () -> {
                        trace.stampOutcome(() -> sleep(100));
                        trace.stampOutcome(() -> await(Promise.resolve(1)));
                        trace.stampOutcome(() -> shield(() -> sleep(10)));
                        trace.stampOutcome(() -> blocking(() -> trace.log("never started")));
                    });
                    trace.stampOutcome(() -> sleep(1));
                }))
                .containsExactly(
                        "AbortException@5", "AbortException@5", "returned@15", "AbortException@15", "returned@16");
    }

    @Test
    void aWaitThatWasAlreadyGrantedReturnsAndTheNextThrows() {
        assertThat(trace.of(() -> {
                    Deferred<String> item = Promise.withResolvers();
                    setImmediate(() -> {
                        item.resolve("item");
                        controller.abort();
                    });
                    withSignal(controller.signal(), () -> {
                        trace.log(await(item.promise()));
                        trace.stampOutcome(() -> await(item.promise()));
                    });
                }))
                .containsExactly("item", "AbortException@0");
    }

    @Test
    void aCatchAllRetryLoopCannotFreezeTheLoop() {
        var timerFired = new AtomicBoolean();
        EventLoop.run(() -> withSignal(controller.signal(), () -> {
            controller.abort();
            setTimeout(() -> timerFired.set(true), 5);
            while (!timerFired.get()) {
                assertThatThrownBy(() -> sleep(1)).isInstanceOf(AbortException.class);
            }
        }));

        assertThat(timerFired).isTrue();
    }

    @Test
    void aPlainAsyncOutlivesItsAbortedStarter() {
        assertThat(trace.of(() -> trace.stampOutcome(() -> withTimeout(
                        ofMillis(5),
                        () -> await(async(() -> {
                            sleep(20);
                            trace.stamp("child");
                        }))))))
                .containsExactly("DeadlineException@5", "child@20");
    }

    @Test
    void theCurrentSignalFollowsTheInnermostBlock() {
        assertThat(trace.of(() -> {
                    currentSignal().onAbort(_ -> trace.log("body"));
                    trace.stampOutcome(() -> withTimeout(ofMillis(5), () -> {
                        currentSignal().onAbort(_ -> trace.stamp("timeout"));
                        shield(() -> {
                            sleep(10);
                            trace.log("shield aborted: " + currentSignal().isAborted());
                        });
                        sleep(10);
                    }));
                }))
                .containsExactly("timeout@5", "shield aborted: false", "DeadlineException@10");
    }

    @Test
    void cancellingASubmittedFutureAbortsTheBody() throws Exception {
        var waiting = new CountDownLatch(1);
        var thrown = new CompletableFuture<Throwable>();
        try (var loop = EventLoop.start()) {
            var future = loop.submit(() -> {
                waiting.countDown();
                thrown.complete(catchThrowable(() -> sleep(ofHours(1))));
            });
            waiting.await();
            future.cancel(false);

            assertThat(thrown.get()).isInstanceOf(AbortException.class);
        }
    }

    @Test
    void anInterruptAbortsAWaitingBodyAndTheLoopGoesOn() throws Exception {
        var waiter = new CompletableFuture<Thread>();
        try (var loop = EventLoop.start()) {
            var future = loop.submit(() -> {
                Thread self = Thread.currentThread();
                setImmediate(() -> waiter.complete(self));
                await(Trace.never());
            });
            waiter.get().interrupt();

            assertThatThrownBy(future::get).hasCauseInstanceOf(AbortException.class);
            assertThat(loop.submit(() -> await(delay(1).then(_ -> "goes on"))).get())
                    .isEqualTo("goes on");
        }
    }

    @Test
    void aBodyThatInterruptsItselfIsAbortedButCanStillCleanUp() {
        assertThat(trace.of(() -> {
                    Thread.currentThread().interrupt();
                    trace.stampOutcome(() -> sleep(5));
                    trace.stampOutcome(() -> shield(() -> sleep(5)));
                }))
                .containsExactly("AbortException@0", "returned@5");
    }

    @Test
    void anInterruptThatRacesWithTheStartOfAWaitIsNeverMissed() throws Exception {
        try (var loop = EventLoop.start()) {
            for (int i = 0; i < 1_000; i++) {
                var waiter = new CompletableFuture<Thread>();
                var future = loop.submit(() -> {
                    waiter.complete(Thread.currentThread());
                    await(async(() -> 1));
                    await(Trace.never());
                });
                waiter.get().interrupt();

                assertThatThrownBy(future::get).hasCauseInstanceOf(AbortException.class);
            }
        }
    }
}

package dev.loomloop.core;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.runScope;
import static dev.loomloop.api.Async.scope;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.Promise;
import dev.loomloop.core.support.LogCapture;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** An abort that works is not a failure, and an ending loop does end. */
class CleanEndingsTest {
    /** Longer than the test's timeout, so that a loop which needs its grace period fails the test. */
    private final EventLoop.Builder patient = EventLoop.builder().closeGrace(Duration.ofHours(1));

    private final AtomicInteger steps = new AtomicInteger();

    @Test
    void cancellingAScopeWhoseForkAcceptsOnASocketIsNoFailure() throws IOException {
        try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            var accepting = new CompletableFuture<Void>();
            String result = patient.run(() -> scope(s -> {
                s.fork(() -> blocking(() -> {
                    accepting.complete(null);
                    return server.accept();
                }));
                await(accepting);
                s.cancel();
                return "cancelled";
            }));
            assertThat(result).isEqualTo("cancelled");
        }
    }

    @Test
    void aBodyThatWrapsItsAbortOrWaitsInCloseDoesNotFailAFinishedRun() {
        String result = patient.run(() -> {
            async(() -> {
                try (AutoCloseable _ = () -> sleep(1)) {
                    await(Promise.withResolvers().promise());
                } catch (Exception e) {
                    steps.incrementAndGet();
                    throw new IllegalStateException("job failed", e);
                }
            });
            return "ok";
        });
        assertThat(result).isEqualTo("ok");
        assertThat(steps).hasValue(1);
    }

    @Test
    void aChainOfCallbacksStopsAtAFatalErrorAndALateFailureIsKept() {
        var fatal = new IllegalStateException("fatal");
        var late = new IOException("late");
        var crashed = new CompletableFuture<Void>();
        assertThatThrownBy(() -> patient.run(() -> {
                    stepForEver();
                    offload(() -> {
                                crashed.join();
                                throw late;
                            })
                            .recover(_ -> null);
                    nextTick(() -> {
                        crashed.complete(null);
                        throw fatal;
                    });
                }))
                .isSameAs(fatal)
                .hasSuppressedException(late);
        assertThat(steps).hasValue(1);
    }

    private void stepForEver() {
        steps.incrementAndGet();
        offload(() -> 1).thenAccept(_ -> stepForEver());
    }

    @Test
    void aReconnectLoopOfCallbacksDoesNotHoldUpClose() {
        try (var logs = LogCapture.start()) {
            try (EventLoop loop = patient.start()) {
                loop.execute(this::reconnect);
            }
            assertThat(steps).hasValue(2);
            assertThat(logs.messages(Level.ERROR)).isEmpty();
        }
    }

    private void reconnect() {
        steps.incrementAndGet();
        async(() -> sleep(3_600_000)).recover(_ -> {
            reconnect();
            return null;
        });
    }

    @Test
    void aCatchAllRetryRoundAScopeLetsTimersRun() {
        patient.clock(new VirtualClock()).run(() -> {
            setTimeout(steps::incrementAndGet, 20);
            withTimeout(Duration.ofMillis(10), () -> {
                while (steps.get() == 0) {
                    try {
                        runScope(s -> s.fork(() -> sleep(1_000)));
                    } catch (AbortException expected) {
                        // Retries whatever went wrong.
                    }
                }
            });
        });
        assertThat(steps).hasValue(1);
    }

    @Test
    void cleanUpMayUseTheLoopAsAnExecutor() {
        try (EventLoop loop = patient.start()) {
            loop.submit(() -> {
                try {
                    sleep(3_600_000);
                } finally {
                    shield(() -> await(CompletableFuture.supplyAsync(steps::incrementAndGet, loop)));
                }
            });
        }
        assertThat(steps).hasValue(1);
    }

    @Test
    void offloadedWorkMayCloseItsOwnLoop() {
        try (EventLoop loop = patient.start()) {
            assertThat(loop.submit(() -> shield(() -> blocking(() -> {
                                loop.close();
                                return loop.isClosed();
                            })))
                            .join())
                    .isTrue();
        }
    }

    @Test
    void anInterruptFromTheLoopComesBeforeTheVerdictThatMainIsStalled() {
        for (int i = 0; i < 50; i++) {
            assertThatThrownBy(() -> patient.run(() -> {
                        setImmediate(Thread.currentThread()::interrupt);
                        await(Promise.withResolvers().promise());
                    }))
                    .isInstanceOf(AbortException.class);
        }
    }
}

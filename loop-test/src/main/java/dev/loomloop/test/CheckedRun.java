package dev.loomloop.test;

import dev.loomloop.api.Action;
import dev.loomloop.api.Async;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.LoopMetrics;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One test on a loop of its own, watched by the calling thread for stray errors, leaks and hangs. */
final class CheckedRun {
    static final long DEFAULT_TIMEOUT_MILLIS = 10_000;

    /** After the test, so many turns let queued callbacks finish. What still queues more is a leak. */
    private static final int SETTLING_TURNS = 1_000;

    private static final long OPERATION_PAUSE_NANOS = 200_000;

    /** How long a hung loop gets to run its {@code finally} blocks before the test's tear-down. */
    private static final Duration UNWINDING = Duration.ofSeconds(1);

    private static final boolean DEBUGGING = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
            .anyMatch(argument -> argument.startsWith("-agentlib:jdwp"));

    private final EventLoop.Builder builder;
    private final long timeoutMillis;

    /** What the checks have found, on the loop or on the caller. */
    private final AtomicReference<@Nullable Throwable> finding = new AtomicReference<>();

    /** Written by the loop, and read by the caller to word a timeout. */
    private volatile boolean returned;

    CheckedRun(EventLoop.Builder builder, long timeoutMillis) {
        if (timeoutMillis < 1) {
            throw new IllegalArgumentException("timeoutMillis must be at least 1: " + timeoutMillis);
        }
        if (Engine.currentOrNull() != null) {
            throw new IllegalStateException(
                    "An exploration would block the loop that calls it. Use @Explore, or call it"
                            + " from a test without @OnLoop.");
        }
        this.timeoutMillis = timeoutMillis;
        this.builder = builder.daemon(true)
                .onUnhandledRejection(error -> fail(EventLoop.current(), "Unhandled rejection: " + error, error))
                .onUncaughtException(error -> fail(EventLoop.current(), "Uncaught error: " + error, error));
    }

    /** Throws the test's own failure as it is, and what the checks find as an {@link AssertionError}. */
    void run(Action test) {
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        CountDownLatch ended = new CountDownLatch(1);
        EventLoop.Launched<@Nullable Void> launched = builder.<@Nullable Void>launch(() -> {
            test.run();
            returned = true;
            settle(SETTLING_TURNS);
            return null;
        });
        CompletableFuture<?> _ = launched.result().whenComplete((_, error) -> {
            failure.set(error);
            ended.countDown();
        });
        awaitEnd(launched.loop(), ended);
        Throwable found = finding.get();
        Throwable own = failure.get();
        // A finding closes the loop, and that aborts the test.
        if (own != null && !(found != null && Failures.isPlainAbort(own))) {
            found = found == null ? own : Failures.combine(found, own);
        }
        if (found != null) {
            throw Failures.rethrow(found);
        }
    }

    private void awaitEnd(EventLoop loop, CountDownLatch ended) {
        try {
            if (!ended.await(DEBUGGING ? Long.MAX_VALUE : timeoutMillis, TimeUnit.MILLISECONDS)) {
                String what = returned ? "The work that the test left behind" : "The test";
                fail(loop, what + " did not end within " + timeoutMillis + " ms", null);
                boolean _ = ended.await(UNWINDING.toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            fail(loop, "The test was interrupted", e);
            Thread.currentThread().interrupt();
        }
    }

    /** Looks again in the next turn. The pending immediate stops a virtual clock from running leaked timers away. */
    private void settle(int turnsLeft) {
        var _ = Async.immediate().thenAccept(_ -> {
            EventLoop loop = EventLoop.current();
            LoopMetrics left = loop.metrics();
            boolean alive = !left.keptAliveBy().isEmpty();
            if (loop.isClosed()) {
                return;
            }
            if (alive && left.operations() > 0) {
                LockSupport.parkNanos(OPERATION_PAUSE_NANOS);
                settle(turnsLeft);
            } else if (turnsLeft > 0 && hasCallbacksReady(left)) {
                settle(turnsLeft - 1);
            } else if (alive || left.bodies() > 0) {
                String what = alive ? "handles " + left.keptAliveBy() : "waiting bodies";
                fail(loop, "The test leaked " + what + ". Cancel, close, await or unref what it starts.", null);
            }
        });
    }

    private static boolean hasCallbacksReady(LoopMetrics left) {
        return left.queuedTasks() + left.queuedTicks() + left.queuedMicrotasks() + left.immediates() > 0
                || left.keptAliveBy().containsKey("close");
    }

    private void fail(EventLoop loop, String what, @Nullable Throwable cause) {
        AssertionError error = new AssertionError(what + "\n\n" + loop.dump() + "\n", cause);
        Throwable first = finding.compareAndExchange(null, error);
        if (first != null) {
            first.addSuppressed(cause == null ? error : cause);
        }
        var _ = loop.closeAsync();
    }
}

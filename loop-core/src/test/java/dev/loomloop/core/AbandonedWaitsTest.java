package dev.loomloop.core;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.api.stream.AsyncChannel;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.core.support.Eventually;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A wait that was given up leaves nothing behind, and loses nothing. */
class AbandonedWaitsTest {
    private static final Duration SHORT = Duration.ofMillis(1);

    private final EventLoop.Builder virtual = EventLoop.builder().clock(new VirtualClock());

    @Test
    void timedOutAwaitsOfOneFutureShareAListener() {
        var shared = new CompletableFuture<String>();
        String value = virtual.run(() -> {
            for (int i = 0; i < 100; i++) {
                assertThatThrownBy(() -> withTimeout(SHORT, () -> await(shared)))
                        .isInstanceOf(DeadlineException.class);
            }
            assertThat(shared.getNumberOfDependents()).isLessThanOrEqualTo(2);
            offload(() -> shared.complete("at last"));
            return await(shared);
        });
        assertThat(value).isEqualTo("at last");
    }

    @Test
    void aCancelledFutureOfADeadPromiseIsForgotten() throws Exception {
        try (EventLoop loop = EventLoop.start()) {
            Promise<Object> dead =
                    loop.submit(() -> Promise.withResolvers().promise()).join();
            var future = new WeakReference<>(cancelled(dead.toCompletableFuture()));
            Eventually.collected("the future", future);
            assertThat(dead.loop()).isSameAs(loop);
        }
    }

    private static Object cancelled(CompletableFuture<?> future) {
        future.cancel(true);
        return future;
    }

    @Test
    void theTimersOfDroppedTimeoutSignalsGo() throws Exception {
        try (EventLoop loop = EventLoop.start()) {
            var dropped = loop.submit(() -> new WeakReference<>(AbortSignal.timeout(Duration.ofHours(1))))
                    .join();
            Eventually.collected("the signal", dropped);
            Eventually.holds("its timer is cancelled", () -> {
                EventLoop.run(() -> AbortSignal.timeout(SHORT));
                return loop.metrics().timers() == 0;
            });
        }
    }

    @Test
    void aTimeoutSignalThatOnlyItsListenerKnowsStillFires() {
        Throwable reason = virtual.run(() -> {
            Deferred<Throwable> heard = Promise.<Throwable>withResolvers().ref();
            AbortSignal.any(AbortSignal.timeout(SHORT)).onAbort(heard::resolve);
            System.gc();
            return await(heard.promise());
        });
        assertThat(reason).isInstanceOf(DeadlineException.class);
    }

    @Test
    void aChannelCanBeReadOnAfterATimeout() {
        virtual.run(() -> {
            var channel = new AsyncChannel<String>(1);
            Iterator<String> items = channel.iterator();
            assertThatThrownBy(() -> withTimeout(SHORT, () -> items.hasNext())).isInstanceOf(DeadlineException.class);
            channel.send("late");
            assertThat(items.next()).isEqualTo("late");
        });
    }

    @Test
    void aStreamThatATimeoutClosedDoesNotLookFinished() {
        virtual.run(() -> {
            Iterator<String> items =
                    AsyncStream.<String>generate(_ -> sleep(1_000)).iterator();
            assertThatThrownBy(() -> withTimeout(SHORT, () -> items.hasNext())).isInstanceOf(DeadlineException.class);
            assertThatThrownBy(items::hasNext).hasMessageContaining("closed before its end");
        });
    }

    @Test
    void aSubmittedBodyCannotAwaitItsOwnFuture() {
        try (EventLoop loop = EventLoop.start()) {
            var own = new CompletableFuture<CompletableFuture<Object>>();
            own.complete(loop.submit(() -> await(await(own))));
            assertThatThrownBy(own.join()::join).hasMessageContaining("its own promise");
        }
    }
}

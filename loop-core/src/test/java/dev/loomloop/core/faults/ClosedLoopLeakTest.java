package dev.loomloop.core.faults;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.withTimeout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A future cannot drop a listener, so an await that was aborted could keep its whole loop for as long as the future. */
class ClosedLoopLeakTest {
    /** One await is aborted by a timeout, and one by the close. */
    private static Reference<EventLoop> closedAfterAbortedAwaitsOf(CompletableFuture<String> future) {
        EventLoop loop = EventLoop.start();
        CompletableFuture<String> timedOut = loop.submit(() -> withTimeout(Duration.ofMillis(1), () -> await(future)));
        assertThatThrownBy(timedOut::join).hasCauseInstanceOf(DeadlineException.class);
        CompletableFuture<String> waiting = loop.submit(() -> await(future));
        loop.close();
        assertThatThrownBy(waiting::join).hasCauseInstanceOf(AbortException.class);
        return new WeakReference<>(loop);
    }

    @Test
    void aFutureThatWasDroppedKeepsNoLoop() {
        Eventually.collected("the loop", closedAfterAbortedAwaitsOf(new CompletableFuture<>()));
    }

    @Test
    void aFutureThatHasSinceCompletedKeepsNoLoop() {
        var longLived = new CompletableFuture<String>();
        Reference<EventLoop> loop = closedAfterAbortedAwaitsOf(longLived);

        longLived.complete("late");

        Eventually.collected("the loop", loop);
        assertThat(longLived).isCompletedWithValue("late");
    }

    @Test
    void aFutureThatIsStillPendingKeepsNoLoop() {
        var longLived = new CompletableFuture<String>();

        Eventually.collected("the loop", closedAfterAbortedAwaitsOf(longLived));
        assertThat(longLived).isNotDone();
    }

    @Test
    void loopAfterLoopSharesOneListenerOfAFuture() {
        var longLived = new CompletableFuture<String>();

        for (int i = 0; i < 5; i++) {
            closedAfterAbortedAwaitsOf(longLived);
        }

        assertThat(longLived.getNumberOfDependents()).isEqualTo(1);
    }
}

package dev.loomloop.workers.pool;

import static dev.loomloop.api.Async.withTimeout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.core.EventLoop;
import dev.loomloop.workers.ClosedPortException;
import dev.loomloop.workers.MessageChannel;
import dev.loomloop.workers.MessagePort;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A port that travels with a task is closed wherever it is stranded, so that its other end does not wait for ever. */
class PoolTransferTest {
    private final WorkerPool<?> pool = WorkerPool.builder().size(1).build();
    private final CountDownLatch running = new CountDownLatch(1);
    private final CountDownLatch gate = new CountDownLatch(1);
    private final MessageChannel channel = new MessageChannel();
    private final MessagePort given = channel.port2();

    @AfterEach
    void destroyPool() {
        pool.destroy().join();
    }

    private boolean block() throws InterruptedException {
        running.countDown();
        return gate.await(1, TimeUnit.MINUTES);
    }

    private Object receive() {
        return EventLoop.run(
                () -> withTimeout(Duration.ofSeconds(10), () -> channel.port1().receive()));
    }

    private void assertClosed() {
        assertThatThrownBy(this::receive).isInstanceOf(ClosedPortException.class);
    }

    @Test
    void inAQueuedTaskThatIsAborted() {
        pool.submit(this::block);
        pool.withTransfer(given).submit(given, _ -> 1).cancel(true);
        assertClosed();
    }

    @Test
    void inAQueuedTaskWhenThePoolIsDestroyed() {
        pool.submit(this::block);
        pool.withTransfer(given).submit(given, _ -> 1);
        pool.destroy();
        assertClosed();
    }

    @Test
    void inARunningTaskThatIsAborted() throws Exception {
        var task = pool.withTransfer(given).submit(given, _ -> block());
        running.await();
        task.cancel(true);
        assertClosed();
    }

    @Test
    void inATaskWhoseWorkerCannotBeSetUp() {
        try (var broken =
                WorkerPool.builder(() -> Integer.parseInt("none")).minSize(0).build()) {
            broken.withTransfer(given).submit(given, _ -> 1);
            assertClosed();
        }
    }

    @Test
    void inTheResultOfATaskThatWasAborted() throws Exception {
        var task = pool.withTransfer(given).submit(given, port -> {
            var _ = catchThrowable(this::block);
            return pool.transfer(port);
        });
        running.await();
        task.cancel(true);
        assertClosed();
    }

    @Test
    void inAResultItOutlivesThePoolButNotTheCallersLoop() {
        EventLoop.run(() -> {
            MessagePort back = pool.withTransfer(given).call(given, pool::transfer);
            pool.close();
            back.postMessage("still open");
        });
        EventLoop.run(() -> {
            assertThat(withTimeout(
                            Duration.ofSeconds(10),
                            () -> channel.port1().messages().toList()))
                    .containsExactly("still open");
        });
    }
}

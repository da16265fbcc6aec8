package dev.loomloop.workers;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Action;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.workers.memory.Atomics;
import dev.loomloop.workers.memory.Int32Array;
import dev.loomloop.workers.memory.SharedArrayBuffer;
import dev.loomloop.workers.pool.WorkerPool;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** An interrupt at each point where this module waits. Those of {@code Parallel} are among its own checks. */
class InterruptTest {
    private final CountDownLatch gate = new CountDownLatch(1);
    private final MessageChannel channel = new MessageChannel(1);

    private boolean block() throws InterruptedException {
        return gate.await(1, TimeUnit.MINUTES);
    }

    /** Starts a body, and interrupts it once it waits. The promise gives what it threw, or null. */
    private static Promise<Throwable> interrupted(Action wait) {
        Thread[] thread = new Thread[1];
        Promise<Throwable> thrown = async(() -> {
            thread[0] = Thread.currentThread();
            return catchThrowable(wait::run);
        });
        thread[0].interrupt();
        return thrown;
    }

    private static void assertAborts(Action wait) {
        assertThat(await(interrupted(wait))).isInstanceOf(AbortException.class);
    }

    @Test
    void abortsAReadAndLosesNoMessage() {
        EventLoop.run(() -> {
            assertAborts(channel.port2()::receive);
            assertAborts(() -> channel.port2().messages().toList());
            assertAborts(() -> new BroadcastChannel("quiet").messages().toList());
            channel.port1().postMessage("kept");
            assertThat(channel.port2().receive()).isEqualTo("kept");
        });
    }

    @Test
    void abortsASendWhichSendsNothing() {
        EventLoop.run(() -> {
            channel.port1().send("first");
            assertAborts(() -> channel.port1().send("second"));
            channel.port1().close();
            assertThat(channel.port2().messages().toList()).containsExactly("first");
        });
    }

    @Test
    void abortsACallWithItsTaskAndAWaitForRoom() {
        try (var pool = WorkerPool.builder().size(1).queueLimit(1).build()) {
            EventLoop.run(() -> {
                assertAborts(() -> pool.call(this::block));
                Promise<Boolean> running = pool.run(this::block);
                assertAborts(() -> pool.call(() -> "queued"));
                Promise<String> filler = pool.run(() -> "filler");
                assertAborts(() -> pool.call(() -> "waits for room"));
                assertAborts(pool::awaitRoom);
                gate.countDown();
                await(running);
                await(filler);
                assertThat(pool.statistics()).extracting("aborted", "completed").containsExactly(2L, 2L);
            });
        }
    }

    @Test
    void doesNotCutShortTheCloseOfAPoolInABody() {
        var pool = WorkerPool.builder().size(1).build();
        var task = pool.submit(this::block);
        EventLoop.run(() -> {
            Promise<Throwable> closed = interrupted(pool::close);
            setTimeout(gate::countDown, 20);
            assertThat(await(closed)).isNull();
            assertThat(task).isCompletedWithValue(true);
        });
    }

    @Test
    void doesNotCutShortTheCloseOfAPoolOnAThreadWhichKeepsItsFlag() {
        var pool = WorkerPool.builder().size(1).build();
        var task = pool.submit(() -> {
            sleep(20);
            return true;
        });
        Thread.currentThread().interrupt();
        pool.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(task).isCompletedWithValue(true);
    }

    @Test
    void doesNotCutShortTheCloseOfAWorker() {
        AtomicBoolean cleanedUp = new AtomicBoolean();
        EventLoop.run(() -> {
            Worker worker = Worker.start(port -> {
                try {
                    port.postMessage("started");
                    port.receive();
                } finally {
                    shield(() -> sleep(20));
                    cleanedUp.set(true);
                }
            });
            worker.receive();
            assertThat(await(interrupted(worker::close))).isNull();
            assertThat(cleanedUp).isTrue();
        });
    }

    @Test
    void endsAnAtomicsWaitThatHasParked() throws Exception {
        Int32Array cell = new Int32Array(new SharedArrayBuffer(4));
        AtomicReference<Throwable> thrown = new AtomicReference<>();
        Thread waiter =
                Thread.ofPlatform().daemon().start(() -> thrown.set(catchThrowable(() -> Atomics.wait(cell, 0, 0))));
        Eventually.holds("it has parked", () -> waiter.getState() == Thread.State.WAITING);
        waiter.interrupt();
        waiter.join();
        assertThat(thrown.get()).isInstanceOf(AbortException.class);
        assertThat(Atomics.notify(cell, 0)).isZero();
    }

    @Test
    void ofAnIdleWorkerOfAPoolCostsNoTask() {
        try (var pool = WorkerPool.builder().size(1).build()) {
            AtomicReference<Thread> body = new AtomicReference<>();
            AtomicReference<EventLoop> loop = new AtomicReference<>();
            pool.submit(() -> {
                        body.set(Thread.currentThread());
                        return loop.compareAndSet(null, EventLoop.current());
                    })
                    .join();
            Eventually.holds(
                    "it has set its idle timeout", () -> loop.get().metrics().timers() == 1);
            body.get().interrupt();
            assertThat(pool.submit(() -> "served").join()).isEqualTo("served");
        }
    }
}

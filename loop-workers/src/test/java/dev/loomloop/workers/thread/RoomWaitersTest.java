package dev.loomloop.workers.thread;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.withSignal;
import static dev.loomloop.api.Async.withTimeout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.Block;
import dev.loomloop.api.Promise;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RoomWaitersTest {
    @Test
    void roomThatIsMadeJustBeforeAWaiterJoinsIsNotMissed() {
        AtomicInteger looks = new AtomicInteger();
        AtomicInteger attempts = new AtomicInteger();
        RoomWaiters waiters = new RoomWaiters("room", () -> looks.incrementAndGet() > 1);
        EventLoop.builder()
                .clock(new VirtualClock())
                .run(() -> withTimeout(
                        Duration.ofSeconds(1),
                        () -> waiters.whenRoom(AsyncBody.current("test"), () -> attempts.incrementAndGet() > 0)));
        assertThat(attempts).hasValue(1);
    }

    @Test
    void aWaiterThatIsAbortedPassesItsPlaceOn() {
        AtomicBoolean room = new AtomicBoolean();
        RoomWaiters waiters = new RoomWaiters("room", room::get);
        Block<RuntimeException> wait = () -> waiters.whenRoom(AsyncBody.current("test"), () -> room.getAndSet(false));
        EventLoop.builder().clock(new VirtualClock()).run(() -> {
            AbortController controller = new AbortController();
            Promise<Throwable> first = async(() -> catchThrowable(() -> withSignal(controller.signal(), wait)));
            Promise<Void> second = async(wait::run);
            room.set(true);
            waiters.wakeOne();
            controller.abort();
            assertThat(await(first)).isInstanceOf(AbortException.class);
            await(second.timeout(1_000));
        });
        assertThat(room).isFalse();
    }
}

package dev.loomloop.core.diagnostics;

import static dev.loomloop.api.Async.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Promise;
import dev.loomloop.api.sync.AsyncMutex;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DumpTest {
    @AutoClose
    private final EventLoop loop = EventLoop.builder().name("orders").start();

    private final CountDownLatch stuck = new CountDownLatch(1);
    private final CountDownLatch release = new CountDownLatch(1);

    private void getStuck() throws InterruptedException {
        stuck.countDown();
        release.await();
    }

    private static void queueFor(AsyncMutex mutex) {
        try (var _ = mutex.lock()) {
            sleep(Duration.ofHours(1));
        }
    }

    private static void startWaiters() {
        var mutex = new AsyncMutex();
        for (int i = 0; i < 3; i++) {
            async(() -> queueFor(mutex));
        }
        async(() -> blocking(() -> Thread.sleep(Duration.ofHours(1))));
        Promise.withResolvers().ref();
        setTimeout(() -> {}, 60_000).unref();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void worksWhileTheLoopIsStuck(boolean inABody) throws Exception {
        loop.submit(() -> {
            startWaiters();
            nextTick(inABody ? () -> async(this::getStuck) : this::getStuck);
            queueMicrotask(() -> {});
        });
        stuck.await();
        loop.execute(() -> {});
        String dump = loop.dump();
        release.countDown();

        assertThat(dump)
                .startsWith("orders is busy in the phase POLL")
                .contains("Kept alive by: {Deferred=1, blocking=1, timer=1}")
                .contains("Queued: 1 tasks, 0 ticks, 1 microtasks")
                .contains("DumpTest.getStuck")
                .containsPattern("2 bodies waiting for a mutex:(\n\tat .*)*DumpTest.queueFor")
                .containsPattern("1 body waiting for a sleep of 3600000 ms:(\n\tat .*)*DumpTest.queueFor")
                .containsPattern("1 body waiting for .*:(\n\tat .*)*Async.blocking");
    }

    @Test
    void tellsAnIdleLoopFromOneThatIsOver() {
        Eventually.holds("it is idle", () -> loop.dump().startsWith("orders is idle"));
        assertThat(loop.dump()).contains("no handle", "No bodies");
        loop.close();
        assertThat(loop.dump()).startsWith("orders is over");
    }

    @Test
    void showsTheBodyThatAsks() throws Exception {
        assertThat(loop.submit(loop::dump).get()).contains("1 body running");
    }

    @Test
    void doesNotDisturbBodiesThatComeAndGo() throws Exception {
        var done = loop.submit(() -> {
            int sum = 0;
            while (release.getCount() > 0 || sum == 0) {
                stuck.countDown();
                var first = async(() -> await(offload(() -> 1)));
                sum += await(async(() -> await(immediate().then(_ -> 1)))) + await(first);
            }
            return sum;
        });
        stuck.await();
        for (int i = 0; i < 500; i++) {
            assertThat(loop.dump()).startsWith("orders is ");
        }
        release.countDown();
        assertThat(done.get()).isEven();
    }
}

package dev.loomloop.core.sync;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withSignal;
import static dev.loomloop.api.Async.withTimeout;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.sync.AsyncMutex;
import dev.loomloop.api.sync.AsyncSemaphore;
import dev.loomloop.api.sync.Permit;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Trace;
import org.junit.jupiter.api.Test;

class LocksTest {
    private final Trace trace = new Trace();
    private final AsyncMutex mutex = new AsyncMutex();
    private final AsyncSemaphore semaphore = new AsyncSemaphore(3);

    @Test
    void aMutexGoesToItsWaitersInOrderAndNobodyBarges() {
        assertThat(trace.of(() -> {
                    Permit held = mutex.lock();
                    async(() -> hold("a"));
                    async(() -> hold("b"));
                    assertThat(mutex.waiting()).isEqualTo(2);
                    held.close();
                    assertThat(mutex.tryLock()).isNull();
                    hold("main");
                    assertThat(mutex.isLocked()).isFalse();
                }))
                .containsExactly("a@0", "b@10", "main@20");
    }

    @Test
    void anAbortedWaiterTakesNothing() {
        assertThat(trace.of(() -> {
                    async(() -> hold("a"));
                    async(() -> trace.stampOutcome(() -> withTimeout(ofMillis(5), () -> hold("impatient"))));
                    hold("main");
                }))
                .containsExactly("a@0", "DeadlineException@5", "main@10");
    }

    @Test
    void aWaiterGrantedBeforeItsAbortGetsTheLockAndGivesItBack() {
        assertThat(trace.of(() -> {
                    AbortController controller = new AbortController();
                    Permit held = mutex.lock();
                    async(() -> trace.stampOutcome(() -> withSignal(controller.signal(), () -> hold("granted"))));
                    held.close();
                    controller.abort();
                    hold("main");
                }))
                .containsExactly("granted@0", "AbortException@0", "main@0");
    }

    @Test
    void aLargeClaimHoldsUpSmallOnesUntilItIsAborted() {
        assertThat(trace.of(() -> {
                    semaphore.acquire();
                    async(() -> trace.stampOutcome(() -> withTimeout(ofMillis(5), () -> semaphore.acquire(3))));
                    assertThat(semaphore.tryAcquire()).isNull();
                    semaphore.acquire(2);
                    trace.stamp("available " + semaphore.available());
                }))
                .containsExactlyInAnyOrder("DeadlineException@5", "available 0@5");
    }

    @Test
    void aSecondCloseGivesNothingBack() {
        trace.of(() -> {
            Permit permit = semaphore.acquire(2);
            permit.close();
            permit.close();
            assertThat(semaphore.available()).isEqualTo(3);
        });
    }

    @Test
    void misuseIsRefused() {
        assertThatThrownBy(() -> new AsyncSemaphore(0)).isInstanceOf(IllegalArgumentException.class);
        trace.of(() -> {
            assertThatThrownBy(() -> semaphore.acquire(4)).hasMessage("Ask for 1 to 3 permits, not 4");
            try (Permit held = mutex.lock()) {
                assertThatThrownBy(mutex::lock).hasMessageContaining("already holds");
                assertThatThrownBy(() -> blocking(held::close)).hasMessageContaining("This mutex belongs to");
                assertThat(mutex.isLocked()).isTrue();
            }
        });
        assertThatThrownBy(() -> EventLoop.run(() -> hold("other loop"))).hasMessageContaining("This mutex belongs to");
    }

    private void hold(String name) {
        try (var _ = mutex.lock()) {
            trace.stamp(name);
            sleep(10);
        }
    }
}

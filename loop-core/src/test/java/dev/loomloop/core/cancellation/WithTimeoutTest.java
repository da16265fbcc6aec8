package dev.loomloop.core.cancellation;

import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Phases;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Trace;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class WithTimeoutTest {
    private final Trace trace = new Trace();

    @Test
    void aBlockThatEndsInTimeRunsOnTheCallerAndLeavesNoTimer() {
        assertThat(trace.of(() -> {
                    Phases.exit(trace.stamps("exit"));
                    Thread ranOn = withTimeout(ofHours(1), () -> {
                        sleep(5);
                        return Thread.currentThread();
                    });
                    assertThat(ranOn).isSameAs(Thread.currentThread());
                }))
                .containsExactly("exit@5");
    }

    @Test
    void theLimitCancelsTheSleepAndTheBodyGoesOn() {
        assertThat(trace.of(() -> {
                    Phases.exit(trace.stamps("exit"));
                    trace.stampOutcome(() -> withTimeout(ofMillis(10), () -> sleep(ofHours(1))));
                    sleep(1);
                }))
                .containsExactly("DeadlineException@10", "exit@11");
    }

    @Test
    void theBlocksOwnExceptionPassesThrough() {
        assertThat(trace.of(() -> trace.stampOutcome(() -> withTimeout(ofMillis(10), Trace.failsWith("x")))))
                .containsExactly("IOException@0");
    }

    @Test
    void anInnerLimitLeavesTheOuterBlockRunning() {
        assertThat(nested(50, 10)).containsExactly("DeadlineException@10", "returned@10");
    }

    @Test
    void anOuterLimitIsNotMistakenForTheInnerOne() {
        assertThat(nested(10, 50)).containsExactly("AbortException@10", "returned@10");
    }

    private List<String> nested(long outer, long inner) {
        return trace.of(() -> trace.stampOutcome(() -> withTimeout(
                ofMillis(outer), () -> trace.stampOutcome(() -> withTimeout(ofMillis(inner), () -> sleep(100))))));
    }

    @Test
    void aLimitWorksInsideTheShieldOfAnAbortedBlock() {
        assertThat(trace.of(() -> trace.stampOutcome(() -> withTimeout(ofMillis(5), () -> {
                    try {
                        sleep(100);
                    } finally {
                        shield(() -> trace.stampOutcome(() -> withTimeout(ofMillis(20), () -> sleep(100))));
                    }
                }))))
                .containsExactly("DeadlineException@25", "DeadlineException@25");
    }

    @Test
    void manyTimeoutsInARowAreNotMistakenForARetryLoop() {
        assertThat(trace.of(() -> {
                    for (int i = 0; i < 200; i++) {
                        trace.stampOutcome(() -> withTimeout(ofMillis(10), () -> sleep(100)));
                    }
                }))
                .endsWith("DeadlineException@2000");
    }

    @Test
    void threeTimedOutAttemptsAtABlockingQueryLeaveNoneRunning() {
        var running = new AtomicInteger();
        EventLoop.run(() -> {
            for (int attempt = 0; attempt < 3; attempt++) {
                assertThatThrownBy(() -> withTimeout(
                                ofMillis(10),
                                () -> blocking(() -> {
                                    running.incrementAndGet();
                                    try {
                                        new CountDownLatch(1).await();
                                    } finally {
                                        Thread.sleep(10);
                                        running.decrementAndGet();
                                    }
                                })))
                        .isInstanceOf(DeadlineException.class);
                assertThat(running).hasValue(0);
            }
        });
    }
}

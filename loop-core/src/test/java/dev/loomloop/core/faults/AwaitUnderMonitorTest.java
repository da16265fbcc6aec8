package dev.loomloop.core.faults;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.DeadlineException;
import dev.loomloop.core.support.Trace;
import org.junit.jupiter.api.Test;

/** A monitor that nothing else on the loop wants does no harm. {@code DeadlockTest} has the ones that something does. */
class AwaitUnderMonitorTest {
    private final Trace trace = new Trace();
    private final Object monitor = new Object();

    @Test
    void theLoopGoesOnAndOnlyTheBodyHoldsIt() {
        assertThat(trace.of(() -> {
                    setImmediate(() -> trace.log("callback " + Thread.holdsLock(monitor)));
                    synchronized (monitor) {
                        await(delay(1));
                        trace.log("body " + Thread.holdsLock(monitor));
                    }
                }))
                .containsExactly("callback false", "body true");
    }

    @Test
    void anAbortReleasesIt() {
        assertThat(trace.of(() -> {
                    try {
                        withTimeout(ofMillis(1), () -> {
                            synchronized (monitor) {
                                sleep(1_000);
                            }
                        });
                    } catch (DeadlineException e) {
                        setImmediate(() -> {
                            synchronized (monitor) {
                                trace.log("taken");
                            }
                        });
                    }
                }))
                .containsExactly("taken");
    }
}

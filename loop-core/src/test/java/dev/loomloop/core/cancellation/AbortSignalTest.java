package dev.loomloop.core.cancellation;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.core.support.Elsewhere.onAnotherThread;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Phases;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class AbortSignalTest {
    private final Trace trace = new Trace();
    private final AbortController controller = new AbortController();
    private final AbortSignal signal = controller.signal();
    private final IOException reason = new IOException("reason");

    @Test
    void theFirstReasonStays() {
        signal.throwIfAborted();
        controller.abort(reason);
        controller.abort();

        assertThat(signal.reason()).isSameAs(reason);
        assertThatThrownBy(signal::throwIfAborted)
                .isInstanceOf(AbortException.class)
                .cause()
                .isSameAs(reason);
    }

    @Test
    void listenersRunWithinAbortAndAThrowingOneStopsNone() {
        assertThat(trace.of(() -> {
                    signal.onAbort(error -> {
                        throw error;
                    });
                    signal.onAbort(_ -> trace.log("removed")).close();
                    signal.onAbort(_ -> trace.log("listener"));
                    controller.abort(reason);
                    controller.abort(reason);
                    trace.log("aborted");
                }))
                .containsExactly("listener", "aborted", "uncaught reason");
    }

    @Test
    void aLateListenerRunsAsAMicrotask() {
        controller.abort();

        assertThat(trace.of(() -> {
                    signal.onAbort(_ -> trace.log("listener"));
                    trace.log("added");
                }))
                .containsExactly("added", "listener");
    }

    @Test
    void anAbortFromAnotherThreadReachesTheListenerInPoll() throws Exception {
        assertThat(trace.of(() -> {
                    signal.onAbort(_ -> trace.log(Phases.current()));
                    onAnotherThread(controller::abort);
                }))
                .containsExactly("POLL");
    }

    @Test
    void aTimeoutSignalAbortsWithADeadlineAndKeepsNoLoopAlive() {
        assertThat(trace.of(() -> {
                    AbortSignal.timeout(ofMillis(5))
                            .onAbort(cause -> trace.stamp(cause.getClass().getSimpleName()));
                    AbortSignal.timeout(ofMillis(50)).onAbort(_ -> trace.log("too late"));
                    assertThatIllegalArgumentException().isThrownBy(() -> AbortSignal.timeout(ofMillis(-1)));
                    sleep(10);
                }))
                .containsExactly("DeadlineException@5");
    }

    @Test
    void anyTakesTheReasonOfTheFirstToAbortEvenWithNoListener() {
        var other = new AbortController();
        AbortSignal nested = AbortSignal.any(AbortSignal.any(other.signal(), signal), AbortSignal.never());
        assertThat(nested.isAborted()).isFalse();
        controller.abort(reason);
        other.abort();

        assertThat(nested.reason()).isSameAs(reason);
    }

    @Test
    void anyOfAbortedSignalsTakesTheFirstInTheList() {
        controller.abort();

        assertThat(AbortSignal.any(AbortSignal.aborted(reason), signal).reason())
                .isSameAs(reason);
    }

    @Test
    void aDependentIsMarkedBeforeAnyListenerAndNotifiedAfterTheSources() {
        AbortSignal dependent = AbortSignal.any(signal);
        dependent.onAbort(_ -> trace.log("dependent"));
        signal.onAbort(_ -> trace.log("source sees " + dependent.isAborted()));
        controller.abort();

        assertThat(trace.lines()).containsExactly("source sees true", "dependent");
    }

    @Test
    void aListenerAddedDuringAnAbortOnAnotherThreadRunsExactlyOnce() {
        var calls = new AtomicInteger();
        for (int i = 0; i < 5_000; i++) {
            var racing = new AbortController();
            AbortSignal dependent = AbortSignal.any(racing.signal(), signal);
            var aborted = CompletableFuture.runAsync(racing::abort);
            dependent.onAbort(_ -> calls.incrementAndGet());
            aborted.join();
        }

        assertThat(calls).hasValue(5_000);
    }

    @Test
    void aSignalCancelsADelaysTimer() {
        assertThat(trace.of(() -> {
                    Phases.exit(trace.stamps("exit"));
                    setTimeout(() -> controller.abort(reason), 5);
                    assertThatThrownBy(() -> await(delay(ofHours(1), signal)))
                            .isInstanceOf(AbortException.class)
                            .cause()
                            .isSameAs(reason);
                }))
                .containsExactly("exit@5");
    }
}

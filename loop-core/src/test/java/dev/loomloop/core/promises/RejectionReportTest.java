package dev.loomloop.core.promises;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.queueMicrotask;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Promise;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RejectionReportTest {
    private final Trace trace = new Trace();

    private static Promise<String> rejected(String message) {
        return Promise.reject(new IOException(message));
    }

    @Test
    void rejectionsAreReportedInOrderAtTheEndOfTheDrain() {
        assertThat(trace.of(() -> {
                    setImmediate(trace.logs("immediate"));
                    rejected("a");
                    async(Trace.failsWith("b"));
                    queueMicrotask(() -> nextTick(trace.logs("late tick")));
                }))
                .containsExactly("late tick", "unhandled a", "unhandled b", "immediate");
    }

    @Test
    void aTickOrAMicrotaskHandlesInTime() {
        assertThat(trace.of(() -> {
                    Promise<String> a = rejected("a");
                    Promise<String> b = rejected("b");
                    queueMicrotask(() -> nextTick(() -> a.recover(_ -> "")));
                    queueMicrotask(() -> b.recover(_ -> ""));
                }))
                .isEmpty();
    }

    @Test
    void aLateHandlerRunsThenIsReportedThenNewRejectionsAre() {
        assertThat(trace.of(() -> {
                    Promise<String> early = rejected("early");
                    sleep(1);
                    rejected("new");
                    early.recover(_ -> "recovered").thenAccept(trace::log);
                    early.recover(_ -> "again");
                }))
                .containsExactly("unhandled early", "recovered", "handled early", "unhandled new");
    }

    @Test
    void theDerivedPromiseIsReportedInsteadOfItsSource() {
        assertThat(trace.of(() -> {
                    Promise<String> source = rejected("x");
                    source.recover(_ -> "");
                    source.andFinally(() -> {}).then(value -> value);
                }))
                .containsExactly("unhandled x");
    }

    @Test
    void whatAHookSchedulesIsDrainedBeforeTheLoopGoesOn() {
        trace.builder()
                .onUnhandledRejection(_ -> nextTick(trace.logs("hook's tick")))
                .run(() -> {
                    setImmediate(trace.logs("immediate"));
                    rejected("x");
                });

        assertThat(trace.lines()).containsExactly("hook's tick", "immediate");
    }

    @Test
    void anAbortedWaiterDoesNotHandleARejection() {
        assertThat(trace.of(() -> {
                    Promise<Void> failing = delay(20).andFinally(Trace.failsWith("late"));
                    trace.stampOutcome(() -> withTimeout(ofMillis(5), () -> await(failing)));
                }))
                .containsExactly("DeadlineException@5", "unhandled late");
    }
}

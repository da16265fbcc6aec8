package dev.loomloop.core.scope;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.firstSuccess;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.core.support.Trace.never;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.AggregateException;
import dev.loomloop.api.Async;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.core.support.LogCapture;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

class FirstSuccessTest {
    private final Trace trace = new Trace();

    @Test
    void theFirstValueWinsAndTheRestUnwind() {
        assertThat(trace.of(
                        () -> trace.stamp(firstSuccess(List.of(fails(5, "a"), gives(50, "slow"), gives(10, "fast"))))))
                .containsExactly("fast ended@10", "slow ended@10", "fast@10");
    }

    @Test
    void aValueAtOnceStartsNoMoreAlternatives() {
        assertThat(trace.of(() -> trace.stamp(Async.<String>firstSuccess(List.of(() -> null, gives(5, "other"))))))
                .containsExactly("null@0");
    }

    @Test
    void ifAllFailTheirErrorsComeInOrder() {
        trace.of(() -> {
            Throwable thrown = catchThrowable(() -> firstSuccess(List.of(fails(10, "a"), fails(5, "b"))));
            assertThat(((AggregateException) thrown).errors())
                    .extracting(Throwable::getMessage)
                    .containsExactly("a", "b");
            assertThatThrownBy(() -> firstSuccess(List.of())).isInstanceOf(AggregateException.class);
        });
    }

    @Test
    void aTimeoutShowsTheFailuresSoFar() {
        trace.of(() -> {
            Throwable thrown = catchThrowable(() ->
                    withTimeout(ofMillis(20), () -> firstSuccess(List.of(fails(5, "a"), gives(50, "slow")))));
            assertThat(thrown).isInstanceOf(DeadlineException.class);
            assertThat(thrown.getSuppressed()).extracting(Throwable::getMessage).containsExactly("a");
        });
    }

    @Test
    void aLoserThatFailsToCleanUpIsLoggedAndTheValueKept() {
        IOException failure = new IOException("clean-up");
        Callable<String> loser = () -> {
            try {
                return await(never());
            } catch (AbortException _) {
                throw failure;
            }
        };
        try (LogCapture logs = LogCapture.start()) {
            assertThat(trace.of(() -> trace.stamp(firstSuccess(List.of(loser, gives(5, "won"))))))
                    .containsExactly("won ended@5", "won@5");
            assertThat(logs.throwables(Level.WARN)).containsExactly(failure);
        }
    }

    private Callable<String> gives(int millis, String value) {
        return () -> {
            try {
                sleep(millis);
                return value;
            } finally {
                trace.stamp(value + " ended");
            }
        };
    }

    private static Callable<String> fails(int millis, String message) {
        return () -> {
            sleep(millis);
            throw new IOException(message);
        };
    }
}

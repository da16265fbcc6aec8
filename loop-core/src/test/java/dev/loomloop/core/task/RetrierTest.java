package dev.loomloop.core.task;

import static dev.loomloop.api.Async.runScope;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.task.Retrier;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class RetrierTest {
    private final Trace trace = new Trace();
    private final Retrier retrier =
            Retrier.attempts(5).backoff(ofMillis(10), ofMillis(30)).jitter(0);
    private int attempts;

    @Test
    void pausesGrowUpToTheMaximumAndTheLastFailureCarriesTheEarlierOnes() {
        List<String> lines = trace.of(() -> {
            Throwable thrown = catchThrowable(() -> retrier.call(this::fail));
            assertThat(thrown).hasMessage("5");
            assertThat(thrown.getSuppressed()).extracting(Throwable::getMessage).containsExactly("1", "2", "3", "4");
        });
        assertThat(lines).containsExactly("1@0", "2@10", "3@30", "4@60", "5@90");
    }

    @Test
    void aTimeoutOfOneAttemptIsRetried() {
        assertThat(trace.of(() -> trace.stamp(retrier.call(() -> withTimeout(ofMillis(5), () -> {
                    sleep(++attempts < 3 ? 100 : 1);
                    return attempts;
                })))))
                .containsExactly("3@41");
    }

    @Test
    void thePredicateEndsIt() {
        assertThat(trace.of(() -> trace.stampOutcome(
                        () -> retrier.when(e -> e.getMessage().equals("1")).call(this::fail))))
                .containsExactly("1@0", "2@10", "IOException@10");
    }

    @Test
    void abortsInterruptsAndErrorsAreNeverRetried() {
        for (Throwable fatal : List.of(new AbortException("stop"), new InterruptedException(), new AssertionError())) {
            attempts = 0;
            trace.of(() -> {
                assertThatThrownBy(() -> retrier.call(() -> {
                            attempts++;
                            throw Failures.rethrow(fatal);
                        }))
                        .isSameAs(fatal);
            });
            assertThat(attempts).isOne();
        }
    }

    @Test
    void aWrappedAbortIsThrownAsItIs() {
        assertThat(trace.of(() -> trace.stampOutcome(() -> withTimeout(
                        ofMillis(5),
                        () -> retrier.call(() -> {
                            try {
                                sleep(100);
                            } catch (AbortException _) {
                                fail();
                            }
                        })))))
                .containsExactly("1@5", "IOException@5");
    }

    @Test
    void aTimeoutDuringAPauseShowsWhyItWasRetrying() {
        trace.of(() -> {
            Throwable thrown = catchThrowable(() -> withTimeout(ofMillis(15), () -> retrier.call(this::fail)));
            assertThat(thrown).isInstanceOf(DeadlineException.class);
            assertThat(thrown.getSuppressed()).extracting(Throwable::getMessage).containsExactly("1", "2");
        });
    }

    @Test
    void cancellingARetryIsNoFailure() {
        assertThat(trace.of(() -> runScope(s -> {
                    s.fork(() -> retrier.call(this::fail));
                    s.cancel();
                })))
                .containsExactly("1@0");
    }

    @Test
    void aLongRetryStaysWithinItsJitterAndKeepsFewFailures() {
        List<Duration> pauses = new ArrayList<>();
        Retrier endless = Retrier.attempts(1_200).onRetry((_, _, pause) -> pauses.add(pause));
        trace.of(() -> {
            assertThat(catchThrowable(() -> endless.call(this::fail)).getSuppressed())
                    .hasSize(8);
        });
        List<Duration> capped = pauses.subList(10, 1_199);
        assertThat(capped).allSatisfy(pause -> assertThat(pause).isBetween(ofSeconds(15), ofSeconds(30)));
        assertThat(Collections.min(capped)).isLessThan(ofSeconds(17));
        assertThat(Collections.max(capped)).isGreaterThan(ofSeconds(28));
    }

    @Test
    void badSettingsAreRefused() {
        assertThatThrownBy(() -> Retrier.attempts(0)).hasMessageContaining("at least 1");
        assertThatThrownBy(() -> retrier.jitter(Double.NaN)).hasMessageContaining("from 0 to 1");
        assertThatThrownBy(() -> retrier.backoff(ofMillis(2), ofMillis(1))).hasMessageContaining("first pause");
        assertThatThrownBy(() -> retrier.backoff(ofMillis(1), ofMillis(2), 0.5)).hasMessageContaining("factor");
    }

    private void fail() throws IOException {
        trace.stamp(++attempts);
        throw new IOException(Integer.toString(attempts));
    }
}

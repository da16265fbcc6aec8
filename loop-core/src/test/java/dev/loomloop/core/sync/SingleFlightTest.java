package dev.loomloop.core.sync;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.sync.SingleFlight;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SingleFlightTest {
    private final Trace trace = new Trace();
    private final SingleFlight<String, Integer> flight = new SingleFlight<>();
    private final IOException failure = new IOException("load");
    private int loads;

    @Test
    void callersOfOneKeyShareALoadUntilItSettles() {
        assertThat(trace.of(() -> {
                    async(() -> trace.stamp("a" + flight.get("a", this::load)));
                    async(() -> trace.stamp("b" + flight.get("b", this::load)));
                    sleep(5);
                    trace.stamp("a" + flight.get("a", this::load));
                    trace.stamp("a" + flight.get("a", this::load));
                }))
                .containsExactly("a1@20", "a1@20", "b2@20", "a3@40");
    }

    @Test
    void aFailureReachesEveryCallerAndIsNotKept() {
        assertThat(trace.of(() -> {
                    assertThatThrownBy(() -> flight.get("a", () -> {
                                throw failure;
                            }))
                            .isSameAs(failure);
                    async(() -> trace.stampOutcome(() -> flight.get("a", () -> {
                        sleep(5);
                        throw failure;
                    })));
                    trace.stampOutcome(() -> flight.get("a", this::load));
                    trace.stamp(flight.get("a", this::load));
                }))
                .containsExactly("IOException@5", "IOException@5", "1@25");
    }

    @Test
    void theLoadOutlivesTheCallerThatStartedIt() {
        assertThat(trace.of(() -> {
                    async(() -> getWithin(5));
                    trace.stamp(flight.get("a", this::load));
                }))
                .containsExactly("DeadlineException@5", "1@20");
    }

    @Test
    void theLastToLeaveAbortsTheLoadAndWaitsForIt() {
        assertThat(trace.of(() -> {
                    async(() -> getWithin(5));
                    async(() -> getWithin(10));
                    sleep(11);
                    async(() -> trace.stamp(flight.get("a", this::load)));
                    sleep(5);
                    trace.stamp(flight.get("a", this::load));
                }))
                .containsExactly("DeadlineException@5", "unwound@13", "DeadlineException@13", "2@31", "2@31");
    }

    @Test
    void neitherAFailureNorAValueOfAnAbortedLoadIsLost() {
        trace.of(() -> {
            Throwable thrown = catchThrowable(() -> withTimeout(
                    ofMillis(5),
                    () -> flight.get("a", () -> {
                        shield(() -> sleep(10));
                        throw failure;
                    })));
            assertThat(thrown).isInstanceOf(DeadlineException.class);
            assertThat(thrown.getSuppressed()).containsExactly(failure);
            int value = withTimeout(ofMillis(5), () -> flight.get("a", () -> shield(this::load)));
            assertThat(value).isEqualTo(1);
        });
    }

    @Test
    void aLoadThatAsksForItsOwnKeyIsRefused() {
        trace.of(() -> {
            assertThatThrownBy(() -> flight.get("a", () -> flight.get("a", this::load)))
                    .hasMessageContaining("its own key");
            assertThat(flight.inFlight()).isZero();
        });
    }

    private void getWithin(int millis) {
        trace.stampOutcome(() -> withTimeout(ofMillis(millis), () -> flight.get("a", this::load)));
    }

    private int load() {
        int number = ++loads;
        try {
            sleep(20);
            return number;
        } catch (AbortException aborted) {
            shield(() -> sleep(3));
            trace.stamp("unwound");
            throw aborted;
        }
    }
}

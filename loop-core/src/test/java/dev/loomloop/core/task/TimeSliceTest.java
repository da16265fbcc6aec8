package dev.loomloop.core.task;

import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.withTimeout;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.task.TimeSlice;
import dev.loomloop.core.support.Trace;
import org.junit.jupiter.api.Test;

class TimeSliceTest {
    private final Trace trace = new Trace();

    @Test
    void itGivesWayOnlyOnceTheSliceIsUsedUp() {
        assertThat(trace.of(() -> {
                    setTimeout(trace.stamps("timer"), 7);
                    TimeSlice slice = new TimeSlice(ofMillis(5));
                    for (int step = 0; step < 12; step++) {
                        trace.busy(1);
                        if (slice.giveWayIfUsedUp()) {
                            trace.stamp("gave way");
                        }
                    }
                }))
                .containsExactly("gave way@5", "timer@10", "gave way@10");
    }

    @Test
    void aTimeoutStopsSlicedWork() {
        assertThat(trace.of(() -> trace.stampOutcome(() -> withTimeout(ofMillis(10), () -> {
                    TimeSlice slice = new TimeSlice();
                    for (int step = 0; step < 1_000; step++) {
                        trace.busy(1);
                        slice.giveWayIfUsedUp();
                    }
                }))))
                .containsExactly("DeadlineException@10");
    }
}

package dev.loomloop.core.stepping;

import static dev.loomloop.api.Async.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.DeadlineException;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class VirtualTimeTest {
    private final VirtualClock clock = new VirtualClock();

    @Test
    void anHourOfTimeoutsAndRetriesTakesNoRealTime() {
        EventLoop.builder().clock(clock).run(() -> {
            for (int attempt = 0; attempt < 60; attempt++) {
                assertThatThrownBy(() -> withTimeout(Duration.ofSeconds(10), () -> await(new CompletableFuture<>())))
                        .isInstanceOf(DeadlineException.class);
                sleep(Duration.ofSeconds(50));
            }
        });
        assertThat(clock.elapsed()).isEqualTo(Duration.ofHours(1));
    }

    @Test
    void theInstantSourceFollowsTheClock() {
        InstantSource time = clock.instantSource(Instant.parse("2030-12-31T23:30:00Z"));
        EventLoop.builder().clock(clock).run(() -> sleep(Duration.ofHours(1)));
        clock.advance(Duration.ofNanos(1));

        assertThat(time.instant()).isEqualTo("2031-01-01T00:30:00.000000001Z");
        assertThat(LocalDate.now(time.withZone(ZoneOffset.UTC))).isEqualTo("2031-01-01");
        assertThat(clock.instantSource().millis()).isEqualTo(3_600_000);
    }
}

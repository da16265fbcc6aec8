package dev.loomloop.core.diagnostics;

import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.LogCapture;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightRecorderTest {
    private static void holdUntilLogged(LogCapture logs) {
        Eventually.holds(
                "this stall is logged",
                () -> logs.throwables(Level.WARN).stream()
                        .anyMatch(live -> Arrays.toString(live.getStackTrace()).contains("holdUntilLogged")));
    }

    @Test
    void aRecordingThatStartsLaterGetsStallsAndStatistics(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("loop.jfr");
        try (var logs = LogCapture.start();
                var loop = EventLoop.builder()
                        .name("recorded")
                        .watchdog(Duration.ofMillis(100))
                        .start();
                var recording = new Recording()) {
            recording.enable("dev.loomloop.Stall");
            recording.enable("dev.loomloop.Statistics").with("period", "endChunk");
            recording.start();
            loop.submit(() -> sleep(Duration.ofHours(1)));
            loop.submit(() -> holdUntilLogged(logs)).get();
            recording.stop();
            recording.dump(file);
        }

        assertThat(RecordingFile.readAllEvents(file))
                .filteredOn(event ->
                        event.hasField("loop") && event.getString("loop").equals("recorded"))
                .anySatisfy(stall -> {
                    assertThat(stall.getEventType().getName()).isEqualTo("dev.loomloop.Stall");
                    assertThat(stall.getString("cause")).isIn("BLOCKING", "CPU");
                    assertThat(stall.getDuration("held")).isGreaterThanOrEqualTo(Duration.ofMillis(100));
                    assertThat(stall.getString("stack")).contains("holdUntilLogged");
                })
                .anySatisfy(statistics -> {
                    assertThat(statistics.getEventType().getName()).isEqualTo("dev.loomloop.Statistics");
                    assertThat(statistics.getInt("bodies")).isOne();
                    assertThat(statistics.getInt("timers")).isOne();
                    assertThat(statistics.getDuration("uptime")).isGreaterThan(statistics.getDuration("idle"));
                });
    }
}

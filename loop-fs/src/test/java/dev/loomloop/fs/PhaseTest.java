package dev.loomloop.fs;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setTimeout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Phase;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PhaseTest {
    @TempDir
    Path dir;

    @Test
    void fromAReadCallbackTheOrderIsTickImmediateTimeout() throws IOException {
        Path file = Files.writeString(dir.resolve("f"), "x");
        for (int i = 0; i < 200; i++) {
            List<String> log = new ArrayList<>();
            EventLoop.run(() -> {
                Fs.readFile(file).thenAccept(_ -> {
                    setTimeout(() -> log.add("timeout"), 0);
                    setImmediate(() -> log.add("immediate"));
                    nextTick(() -> log.add("tick"));
                });
            });
            assertThat(log).containsExactly("tick", "immediate", "timeout");
        }
    }

    @Test
    void completionsArriveInPoll() {
        Phase phase = EventLoop.run(
                () -> await(Fs.stat(dir).then(_ -> Engine.current().phase())));
        assertThat(phase).isEqualTo(Phase.POLL);
    }

    @Test
    void anOperationInFlightHoldsBackTheVirtualClock() {
        VirtualClock clock = new VirtualClock();
        Duration elapsed = EventLoop.builder().clock(clock).run(() -> {
            setTimeout(() -> {}, 60_000);
            await(Fs.writeString(dir.resolve("f"), "é"));
            assertThat(await(Fs.readString(dir.resolve("f")))).isEqualTo("é");
            assertThat(await(Fs.readdir(dir))).containsExactly("f");
            return clock.elapsed();
        });
        assertThat(elapsed).isZero();
    }
}

package dev.loomloop.workers.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.workers.Race;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AtomicsRaceTest {
    private static final int STEPS = 100_000;

    @Test
    void aStoreAndANotifyNeverMissAWaiter() throws Exception {
        Race.repeat(3_000, actors -> {
            Int32Array cell = new Int32Array(new SharedArrayBuffer(4));
            AtomicReference<WaitResult> result = new AtomicReference<>();
            AtomicInteger woken = new AtomicInteger();
            actors.add(() -> result.set(Atomics.wait(cell, 0, 0, Duration.ofSeconds(10))));
            actors.add(() -> {
                Atomics.store(cell, 0, 1);
                woken.set(Atomics.notify(cell, 0));
            });
            return () -> assertThat(result).hasValue(woken.get() == 1 ? WaitResult.OK : WaitResult.NOT_EQUAL);
        });
    }

    @Test
    void whoeverJoinsTheListIsCountedByTheNotifyThatFollowsTheStore() throws Exception {
        Int32Array[] cells = new Int32Array[STEPS];
        Arrays.setAll(cells, _ -> new Int32Array(new SharedArrayBuffer(4)));
        int[] joined = new int[STEPS];
        int[] woken = new int[STEPS];
        Race.inStep(STEPS, i -> joined[i] = WaitLists.of(cells[i]).add(cells[i], 0, 0, () -> true) ? 1 : 0, i -> {
            Atomics.store(cells[i], 0, 1);
            woken[i] = Atomics.notify(cells[i], 0);
        });
        assertThat(Arrays.mismatch(joined, woken)).isEqualTo(-1);
    }

    @Test
    void aCountedNotificationIsNeverLostToATimeout() throws Exception {
        Int32Array cell = new Int32Array(new SharedArrayBuffer(4));
        int[] notified = {0};
        int[] woken = {0};
        Race.inStep(
                STEPS,
                _ -> notified[0] += Atomics.wait(cell, 0, 0, Duration.ZERO) == WaitResult.OK ? 1 : 0,
                _ -> woken[0] += Atomics.notify(cell, 0));
        assertThat(notified).isEqualTo(woken);
    }

    @Test
    void neighboursWithinOneWordDoNotOverwriteEachOther() throws Exception {
        Race.repeat(200, actors -> {
            Uint16Array pair = new Uint16Array(new SharedArrayBuffer(4));
            for (int own : new int[] {0, 1}) {
                actors.add(() -> IntStream.range(0, 2_000).forEach(i -> Atomics.add(pair, i % 2 == 0 ? own : 0, 1)));
            }
            return () -> assertThat(List.of(pair.get(0), pair.get(1))).containsExactly(3_000, 1_000);
        });
    }
}

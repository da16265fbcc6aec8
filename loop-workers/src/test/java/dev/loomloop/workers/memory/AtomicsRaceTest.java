package dev.loomloop.workers.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.workers.Race;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AtomicsRaceTest {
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
    void aCountedNotificationIsNeverLostToATimeout() throws Exception {
        Race.repeat(200, actors -> {
            Int32Array cell = new Int32Array(new SharedArrayBuffer(4));
            AtomicInteger balance = new AtomicInteger();
            actors.add(() -> balance.addAndGet((int) IntStream.range(0, 300)
                    .filter(_ -> Atomics.wait(cell, 0, 0, Duration.ZERO) == WaitResult.OK)
                    .count()));
            actors.add(() -> balance.addAndGet(
                    -IntStream.range(0, 3_000).map(_ -> Atomics.notify(cell, 0)).sum()));
            return () -> assertThat(balance).hasValue(0);
        });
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

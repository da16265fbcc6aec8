package dev.loomloop.workers.memory;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.queueMicrotask;
import static dev.loomloop.api.Async.setTimeout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class AtomicsTest {
    private final Int32Array cell = new Int32Array(new SharedArrayBuffer(8));

    @Test
    void everyOperationReturnsTheOldValueAndLeavesItsNeighboursAlone() {
        List<Function<ArrayBufferLike, TypedArray.OfInt>> views =
                List.of(Int8Array::new, Uint8Array::new, Int16Array::new, Uint16Array::new, Int32Array::new);
        for (var view : views) {
            for (ArrayBufferLike buffer : List.of(new SharedArrayBuffer(12), new ArrayBuffer(12))) {
                TypedArray.OfInt array = view.apply(buffer);
                assertThat(List.of(
                                Atomics.store(array, 1, 5),
                                Atomics.add(array, 1, 7),
                                Atomics.sub(array, 1, 2),
                                Atomics.and(array, 1, 6),
                                Atomics.or(array, 1, 9),
                                Atomics.xor(array, 1, 1),
                                Atomics.compareExchange(array, 1, 99, 0),
                                Atomics.compareExchange(array, 1, 10, 3),
                                Atomics.exchange(array, 1, -1)))
                        .containsExactly(5, 5, 12, 10, 2, 11, 10, 10, 3);
                int allBits = array instanceof Uint8Array ? 0xFF : array instanceof Uint16Array ? 0xFFFF : -1;
                assertThat(List.of(array.get(0), array.get(1), Atomics.add(array, 1, 1), array.get(1), array.get(2)))
                        .containsExactly(0, allBits, allBits, 0, 0);
            }
        }
    }

    @Test
    void wideElementsKeepAllTheirBits() {
        SharedArrayBuffer buffer = new SharedArrayBuffer(16);
        Uint32Array unsigned = new Uint32Array(buffer);
        assertThat(Atomics.sub(unsigned, 0, 1)).isZero();
        assertThat(Atomics.compareExchange(unsigned, 0, 0xFFFF_FFFFL, 7)).isEqualTo(0xFFFF_FFFFL);
        assertThat(Atomics.load(unsigned, 0)).isEqualTo(7);
        BigInt64Array longs = new BigInt64Array(buffer, 8, 1);
        Atomics.store(longs, 0, Double.doubleToLongBits(0.5));
        assertThat(new Float64Array(buffer).get(1)).isEqualTo(0.5);
        assertThat(Atomics.wait(longs, 0, 0)).isEqualTo(WaitResult.NOT_EQUAL);
        assertThat(Atomics.add(longs, 0, 1L << 40) + (1L << 40)).isEqualTo(longs.get(0));
    }

    @Test
    void badAccessIsAClearError() {
        SharedArrayBuffer buffer = new SharedArrayBuffer(10);
        assertThatThrownBy(() -> new Int32Array(buffer, 2, 1)).hasMessageContaining("misaligned");
        assertThatThrownBy(() -> new Int32Array(buffer)).hasMessageContaining("not a multiple of 4");
        assertThatThrownBy(() -> new Int32Array(buffer, 4, 1 << 30)).hasMessageContaining("do not fit");
        assertThatThrownBy(() -> new SharedArrayBuffer(-1)).hasMessageContaining("negative");
        assertThatThrownBy(() -> Atomics.add(cell, 2, 1)).hasMessage("Index 2 is out of range for Int32Array(2)");
        assertThatThrownBy(() -> cell.get(-1)).isInstanceOf(IndexOutOfBoundsException.class);
        Int32Array unshared = new Int32Array(new ArrayBuffer(4));
        assertThatThrownBy(() -> Atomics.wait(unshared, 0, 0)).hasMessageContaining("SharedArrayBuffer");
        assertThat(Atomics.notify(unshared, 0)).isZero();
        assertThat(Atomics.add(new Int8Array(buffer), 9, 1)).isZero();
    }

    @Test
    void waitEndsByValueTimeoutOrInterrupt() {
        assertThat(Atomics.wait(cell, 0, 1)).isEqualTo(WaitResult.NOT_EQUAL);
        assertThat(Atomics.wait(cell, 0, 0, Duration.ofMillis(-1))).isEqualTo(WaitResult.TIMED_OUT);
        assertThat(Atomics.wait(cell, 0, 0, Duration.ofMillis(1))).isEqualTo(WaitResult.TIMED_OUT);
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> Atomics.wait(cell, 0, 0)).isInstanceOf(AbortException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(Atomics.notify(cell, 0)).isZero();
    }

    @Test
    void notifyWakesTheOldestInALaterTask() {
        List<Object> events = new ArrayList<>();
        EventLoop.run(() -> {
            for (String name : List.of("first", "second", "never")) {
                Atomics.waitAsync(cell, 0, 0).thenAccept(result -> events.add(name + " " + result));
            }
            Atomics.waitAsync(cell, 0, 1).thenAccept(events::add);
            Atomics.waitAsync(cell, 0, 0, Duration.ZERO).thenAccept(events::add);
            Atomics.waitAsync(cell, 0, 0, Duration.ofHours(1)).thenAccept(events::add);
            assertThat(List.of(Atomics.notify(cell, 1), Atomics.notify(cell, 0, -1), Atomics.notify(cell, 0, 2)))
                    .containsExactly(0, 0, 2);
            queueMicrotask(() -> events.add("microtask"));
        });
        assertThat(events)
                .containsExactly(WaitResult.NOT_EQUAL, WaitResult.TIMED_OUT, "microtask", "first OK", "second OK");
        assertThat(Atomics.notify(cell, 0))
                .as("waiters of a loop that has ended")
                .isZero();
    }

    @Test
    void waitAsyncTimesOutOrIsAborted() {
        EventLoop.builder().clock(new VirtualClock()).run(() -> {
            setTimeout(() -> {}, 100);
            assertThat(await(Atomics.waitAsync(cell, 0, 0, Duration.ofMillis(10))))
                    .isEqualTo(WaitResult.TIMED_OUT);
            AbortSignal soon = AbortSignal.timeout(Duration.ofMillis(10));
            assertThatThrownBy(() -> await(Atomics.waitAsync(cell, 0, 0, Atomics.FOREVER, soon)))
                    .isInstanceOf(AbortException.class);
            assertThat(Atomics.notify(cell, 0)).isZero();
        });
    }
}

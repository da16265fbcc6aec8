package dev.loomloop.core.lifecycle;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.currentSignal;
import static dev.loomloop.api.Async.withSignal;
import static dev.loomloop.api.Async.withTimeout;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Action;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.ChildJvm;
import dev.loomloop.core.support.Trace;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each program leaves behind far more than its heap holds, unless the loop lets go of what is over. */
class SmallHeapTest {
    private static final int MANY = 200_000;

    enum Program {
        RACES_AGAINST_ONE_PROMISE_THAT_NEVER_SETTLES(() -> {
            Promise<Integer> never = Trace.never();
            for (int i = 0; i < MANY; i++) {
                var inputs = List.of(never, Promise.resolve(i));
                await(i % 2 == 0 ? Promise.race(inputs) : Promise.any(inputs));
            }
            never.then(x -> x);
        }),
        DERIVED_SIGNALS_DROPPED_FROM_A_LONG_LIVED_ONE(() -> {
            var longLived = new AbortController();
            var reason = new Exception();
            for (int i = 0; i < MANY; i++) {
                var request = new AbortController();
                AbortSignal.any(longLived.signal(), request.signal());
                AbortSignal.any(longLived.signal()).onAbort(_ -> {}).close();
                AbortSignal.any(longLived.signal(), request.signal()).onAbort(_ -> {});
                request.abort(reason);
            }
            longLived.abort();
        }),
        TIMEOUTS_THAT_NEVER_FIRE(() -> {
            for (int i = 0; i < MANY; i++) {
                Duration limit = ofHours(1).plusMillis(i);
                withTimeout(limit, () -> await(Promise.resolve(1).timeout(limit)));
            }
        }),
        TIMED_OUT_BODIES_STUCK_ON_DEAD_PROMISES(() -> {
            Promise<Object> dead = Trace.never();
            for (int batch = 0; batch < 20; batch++) {
                await(Promise.allSettled(IntStream.range(0, 500)
                        .mapToObj(_ -> async(() -> withTimeout(ofMillis(1), () -> await(dead))))
                        .toList()));
            }
        }),
        CALLBACKS_THAT_NEVER_COME_AND_LOSE_A_RACE(() -> {
            for (int i = 0; i < MANY; i++) {
                await(Promise.race(List.of(Promise.<Integer>fromCallback(_ -> {}), Promise.resolve(i))));
            }
        }),
        A_CHAIN_THAT_GROWS_AT_ITS_END(() -> {
            Promise<Integer> tail = Promise.resolve(0);
            for (int i = 0; i < 2 * MANY; i++) {
                tail = tail.then(n -> n + 1);
                await(tail);
            }
        }),
        WORK_UNDER_ONE_LONG_LIVED_SIGNAL(() -> {
            AbortSignal signal = currentSignal();
            for (int i = 0; i < MANY / 2; i++) {
                withSignal(signal, () -> withTimeout(ofHours(1), () -> currentSignal()));
                Promise.resolve(i).toCompletableFuture();
            }
        });

        @SuppressWarnings("ImmutableEnumChecker")
        private final Action main;

        Program(Action main) {
            this.main = main;
        }

        static void main(String[] args) throws Exception {
            EventLoop.run(() -> valueOf(args[0]).main.run());
            System.out.println("finished");
        }
    }

    @ParameterizedTest
    @EnumSource
    void fitsInASmallHeap(Program program) throws Exception {
        assertThat(ChildJvm.of(Program.class)
                        .heapMegabytes(8)
                        .run(program.name())
                        .successfulOutput())
                .contains("finished");
    }
}

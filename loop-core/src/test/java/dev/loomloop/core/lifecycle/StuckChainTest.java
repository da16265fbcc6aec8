package dev.loomloop.core.lifecycle;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A completion that never comes keeps the loop alive only while somebody wants what hangs on it. */
class StuckChainTest {
    private static final long AFTER_ANY_PAUSE = 1_001;

    private final VirtualClock clock = new VirtualClock();
    private final EventLoop.Builder virtual = EventLoop.builder().clock(clock);

    private static Promise<Integer> stuck(int links) {
        Promise<Integer> tail = Deferred.<Integer>external("stuck").promise();
        for (int i = 0; i < links; i++) {
            tail = tail.then(value -> value);
        }
        return tail;
    }

    private static void timeOutOn(Promise<?> promise) {
        assertThatThrownBy(() -> withTimeout(ofMillis(1), () -> await(promise))).isInstanceOf(DeadlineException.class);
    }

    private static boolean isHeld(String description) {
        return EventLoop.current().metrics().keptAliveBy().containsKey(description);
    }

    @Test
    void theFirstLossOfInterestArrivesAtOnceHoweverLongTheChain() {
        virtual.run(() -> timeOutOn(stuck(100_000)));

        assertThat(clock.elapsed()).isEqualTo(ofMillis(1));
    }

    @Test
    void soDoesEachLossOnAShortChain() {
        virtual.run(() -> {
            Promise<Integer> tail = stuck(20);
            for (int i = 0; i < 10; i++) {
                timeOutOn(tail);
                assertThat(isHeld("stuck")).isFalse();
            }
        });
    }

    @Test
    void callersOfALongChainDoNotEachWalkItAndTheLoopStillEnds() {
        virtual.run(() -> {
            Promise<Integer> tail = stuck(1_000);
            timeOutOn(tail);
            for (int i = 0; i < 100; i++) {
                tail = tail.then(value -> value);
                timeOutOn(tail);
                assertThat(isHeld("stuck")).isTrue();
            }
        });

        assertThat(clock.elapsed()).isEqualTo(ofMillis(1_101));
    }

    @Test
    void aDeferredKnowsWhetherItsWaitersHaveAllLeft() {
        virtual.run(() -> {
            Deferred<Integer> deferred = Promise.withResolvers();
            assertThat(deferred.isAbandoned()).isFalse();
            timeOutOn(deferred.promise());
            assertThat(deferred.isAbandoned()).isTrue();
            deferred.promise().thenAccept(_ -> {});
            assertThat(deferred.isAbandoned()).isFalse();
        });
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void theHoldNeverGoesEarlyAndAlwaysGoesInTheEnd(long seed) {
        Random random = new Random(seed);
        virtual.run(() -> {
            List<Promise<Integer>> links = new ArrayList<>(List.of(stuck(0)));
            List<Registration> waiting = new ArrayList<>();
            for (int step = 0; step < 3_000; step++) {
                switch (random.nextInt(5)) {
                    case 0 -> {
                        links.add(extend(links, random));
                        waiting.add(links.getLast().observe((_, _) -> {}));
                    }
                    case 1 -> waiting.add(any(links, random).observe((_, _) -> {}));
                    case 2 -> sleep(random.nextInt(700));
                    default -> {
                        waiting.forEach(Registration::close);
                        waiting.clear();
                        if (links.size() > 1 && random.nextInt(10) == 0) {
                            sleep(AFTER_ANY_PAUSE);
                            assertThat(isHeld("stuck")).as("step %d", step).isFalse();
                        }
                    }
                }
                assertThat(waiting.isEmpty() || isHeld("stuck"))
                        .as("step %d", step)
                        .isTrue();
            }
            waiting.forEach(Registration::close);
        });
    }

    private static Promise<Integer> extend(List<Promise<Integer>> links, Random random) {
        Promise<Integer> base = random.nextInt(50) == 0 ? any(links, random) : links.getLast();
        return random.nextInt(50) == 0 ? Promise.race(List.of(base, any(links, random))) : base.then(value -> value);
    }

    private static Promise<Integer> any(List<Promise<Integer>> links, Random random) {
        return links.get(random.nextInt(links.size()));
    }
}

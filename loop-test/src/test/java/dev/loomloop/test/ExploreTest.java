package dev.loomloop.test;

import static dev.loomloop.api.Async.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Promise;
import dev.loomloop.core.VirtualClock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.platform.testkit.engine.Events;

class ExploreTest {
    @Kit.Fixture
    static class Racy {
        @Explore
        void assumesTheLastNeverWins() {
            var all = List.of(offload(() -> 1), offload(() -> 2), offload(() -> 3), offload(() -> 4));
            assertThat(await(Promise.race(all))).as("the winner").isLessThan(4);
        }

        @Explore(replay = {7, -3})
        void replays() {}

        @Explore(seeds = 5)
        void passes() {}

        @Explore(seeds = 0)
        void hasNoSeeds() {}

        @Explore
        void leaks() {
            setTimeout(() -> {}, 5);
        }
    }

    private int runsOfThisInstance;

    private static List<String> names(Events events) {
        return events.started()
                .filter(event -> event.getTestDescriptor().isTest())
                .map(event -> event.getTestDescriptor().getDisplayName())
                .toList();
    }

    @Explore(seeds = 3)
    void eachSeedHasAFreshInstanceAndAVirtualClock(VirtualClock clock) {
        sleep(Duration.ofDays(1));
        assertThat(++runsOfThisInstance).isOne();
        assertThat(clock.elapsed()).isEqualTo(Duration.ofDays(1));
    }

    @Test
    void stopsAtTheFailingSeedWhichThePropertyReplays() {
        Events events = Kit.run(Racy.class, "assumesTheLastNeverWins", Map.of());
        long seed = ((FailingSeedError) Kit.failure(events)).seed();
        assertThat(Kit.failure(events)).hasMessageContainingAll("-Dloomloop.seed=" + seed, "the winner");
        assertThat(names(events)).hasSize((int) seed).endsWith("seed " + seed);

        Events replay = Kit.run(Racy.class, "assumesTheLastNeverWins", Map.of("loomloop.seed", "" + seed));
        assertThat(names(replay)).containsExactly("seed " + seed);
        assertThat(Kit.failure(replay)).hasMessage(Kit.failure(events).getMessage());
    }

    @Test
    void runsTheSeedsThatItIsGiven() {
        assertThat(names(Kit.run(Racy.class, "replays", Map.of()))).containsExactly("seed 7", "seed -3");
        assertThat(names(Kit.run(Racy.class, "passes", Map.of()))).hasSize(5);
    }

    @Test
    void checksEachSeedForLeaks() {
        assertThat(Kit.failure(Racy.class, "leaks")).hasMessageContainingAll("Seed 1 fails", "The test leaked");
    }

    @Test
    void refusesBadSeeds() {
        assertThat(Kit.failure(Racy.class, "hasNoSeeds")).hasMessageContaining("at least 1 seed");
        assertThat(Kit.failure(Kit.run(Racy.class, "passes", Map.of("loomloop.seed", "x"))))
                .hasMessage("loomloop.seed must be a whole number: \"x\"");
    }
}

package dev.loomloop.test;

import static dev.loomloop.api.Async.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.loomloop.api.Phase;
import dev.loomloop.api.Phases;
import dev.loomloop.core.Browser;
import dev.loomloop.core.VirtualClock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnLoop
class OnLoopTest {
    @Test
    void theMethodIsTheMainBody() {
        assertThat(Phases.current()).isEqualTo(Phase.MAIN);
        int answer = await(offload(() -> 42));
        assertThat(answer).isEqualTo(42);
    }

    @Test
    void theClockIsRealByDefault() {
        long start = System.nanoTime();
        sleep(30);
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(30));
    }

    @Test
    void aClockParameterMakesTimeVirtual(VirtualClock clock, InstantSource time) {
        sleep(Duration.ofHours(1));
        assertThat(clock.elapsed()).isEqualTo(Duration.ofHours(1));
        assertThat(time.instant()).isEqualTo(Instant.parse("1970-01-01T01:00:00Z"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void parameterizedTestsMixTheirArgumentsWithTheClock(int days, VirtualClock clock) {
        sleep(Duration.ofDays(days));
        assertThat(clock.elapsed().toDays()).isEqualTo(days);
    }

    @TestFactory
    List<DynamicTest> dynamicTestsRunOnALoop() {
        return List.of(dynamicTest(
                "awaits", () -> assertThat((int) await(async(() -> 1))).isOne()));
    }

    @Test
    @OnLoop(virtualClock = true, browserFramesPerSecond = 50)
    void theMethodsSettingsWin() {
        var stamps = new ArrayList<Double>();
        Browser.requestAnimationFrame(stamps::add);
        sleep(Duration.ofHours(1));
        assertThat(stamps).containsExactly(20.0);
    }

    @Nested
    @OnLoop(virtualClock = true)
    class Outer {
        @Nested
        class Inner {
            @Test
            void anEnclosingClassesSettingsApply() {
                String result = await(delay(Duration.ofDays(1)).then(_ -> "done"));
                assertThat(result).isEqualTo("done");
            }
        }
    }

    @Nested
    class ClockInTheConstructor {
        private final VirtualClock clock;

        ClockInTheConstructor(VirtualClock clock) {
            this.clock = clock;
        }

        @RepeatedTest(2)
        void eachTestHasItsOwn() {
            sleep(Duration.ofHours(1));
            assertThat(clock.elapsed()).isEqualTo(Duration.ofHours(1));
        }
    }

    @Nested
    class WorkThatEndsByItself {
        private final List<String> ran = new ArrayList<>();

        @Test
        void isNoLeak() {
            setInterval(() -> {}, 60_000).unref();
            setImmediate(() -> setImmediate(() -> ran.add("immediate")));
            offload(() -> Thread.sleep(50)).thenAccept(_ -> Phases.close(() -> ran.add("offload")));
        }

        @AfterEach
        void hasRunBeforeTheTearDown() {
            assertThat(ran).containsExactlyInAnyOrder("immediate", "offload");
        }
    }
}

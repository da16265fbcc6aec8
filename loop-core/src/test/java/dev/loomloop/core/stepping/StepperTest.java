package dev.loomloop.core.stepping;

import static dev.loomloop.api.Async.*;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.Promise;
import dev.loomloop.core.Browser;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.Stepper;
import dev.loomloop.core.VirtualClock;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StepperTest {
    private final VirtualClock clock = new VirtualClock();
    private final List<String> log = new ArrayList<>();

    @AutoClose
    private final Stepper stepper = EventLoop.builder().startStepped(clock);

    private final EventLoop loop = stepper.loop();

    private void stamp(String line) {
        log.add(line + "@" + clock.elapsed().toMillis());
    }

    @Test
    void aTurnRunsEachPhaseOnce() {
        loop.execute(() -> {
            log.add("task");
            setImmediate(() -> {
                log.add("first");
                setImmediate(() -> log.add("second"));
            });
        });
        assertThat(loop.metrics().queuedTasks()).isOne();

        stepper.turn();
        assertThat(log).containsExactly("task", "first");
        stepper.turn();
        assertThat(log).containsExactly("task", "first", "second");
    }

    @Test
    void aTurnWaitsForNothing() {
        var stuck = loop.submit(() -> blocking(() -> Thread.sleep(Duration.ofHours(1))));
        stepper.turn();
        stepper.turn();
        assertThat(stuck).isNotDone();
    }

    @Test
    void runUntilIdleWaitsForOperationsButNotForTimers() {
        loop.submit(() -> {
            blocking(() -> Thread.sleep(20));
            await(immediate());
            stamp("worked");
            sleep(1);
            stamp("slept");
        });
        stepper.runUntilIdle();
        assertThat(log).containsExactly("worked@0");
    }

    @Test
    void advanceByStopsAtEachTimerAndEndsAtItsTarget() {
        loop.submit(() -> {
            setInterval(() -> stamp("interval"), 40).unref();
            sleep(50);
            blocking(() -> {});
            sleep(50);
            stamp("body");
        });
        stepper.advanceBy(ofMillis(99));
        assertThat(log).containsExactly("interval@40", "interval@80");
        assertThat(clock.elapsed()).isEqualTo(ofMillis(99));

        stepper.advanceBy(ofMillis(1));
        assertThat(log).endsWith("body@100");
    }

    @Test
    void movingTheClockByHandRunsNothingUntilTheNextStep() {
        loop.execute(() -> setTimeout(() -> stamp("late"), 10));
        stepper.runUntilIdle();
        clock.advance(ofMillis(25));
        assertThat(log).isEmpty();

        stepper.turn();
        assertThat(log).containsExactly("late@25");
    }

    @Test
    void aStepThrowsStrayErrorsAndTheLoopGoesOn() {
        loop.execute(() -> setImmediate(Trace.failsWith("uncaught")));
        assertThatThrownBy(stepper::turn).hasMessage("uncaught");
        loop.execute(() -> Promise.reject(new IOException("unhandled")));
        assertThatThrownBy(stepper::runUntilIdle).hasMessage("unhandled");

        var answer = loop.submit(() -> 42);
        stepper.turn();
        assertThat(answer).isCompletedWithValue(42);
    }

    @Test
    void aLoopThatIsNeverIdleIsAnError() {
        loop.execute(this::spin);
        assertThatIllegalStateException().isThrownBy(stepper::runUntilIdle).withMessageContaining("still busy");
    }

    private void spin() {
        setImmediate(this::spin);
    }

    @Test
    void misuseIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> stepper.advanceBy(ofMillis(-1)));
        loop.execute(stepper::turn);
        assertThatIllegalStateException().isThrownBy(stepper::turn).withMessageContaining("cannot step itself");
        stepper.close();
        assertThatIllegalStateException().isThrownBy(stepper::turn).withMessageContaining("is closed");
    }

    @Test
    void aFrameBetweenTwoMillisecondsIsRun() {
        try (var browser = EventLoop.builder().browserModel(60).startStepped(clock)) {
            browser.loop().execute(() -> Browser.requestAnimationFrame(_ -> stamp("frame")));
            browser.advanceBy(Duration.ofSeconds(1).dividedBy(60));
            assertThat(log).containsExactly("frame@16");
        }
    }
}

package dev.loomloop.core.browser;

import static dev.loomloop.api.Async.*;
import static dev.loomloop.core.Browser.requestAnimationFrame;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.Action;
import dev.loomloop.api.Block;
import dev.loomloop.api.Phases;
import dev.loomloop.api.Promise;
import dev.loomloop.api.TimerHandle;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.LogCapture;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrowserModelTest {
    private final Trace trace = new Trace();

    private <X extends Exception> List<String> at(double framesPerSecond, Block<X> main) throws X {
        trace.builder().browserModel(framesPerSecond).run(main);
        return trace.lines();
    }

    private static double nextFrame() {
        var frame = Promise.<Double>withResolvers();
        requestAnimationFrame(frame::resolve);
        return await(frame.promise());
    }

    @Test
    void framesKeepTheirRateWithoutDrift() {
        assertThat(at(60, () -> {
                    for (int frame = 1; frame < 6_000; frame++) {
                        nextFrame();
                    }
                    trace.log(Math.round(nextFrame()));
                }))
                .containsExactly("100000");
    }

    @Test
    void missedFramesAreSkipped() {
        assertThat(at(50, () -> {
                    trace.stamp(nextFrame());
                    trace.busy(70);
                    trace.stamp(nextFrame());
                    requestAnimationFrame(trace::stamp);
                    trace.busy(70);
                }))
                .containsExactly("20.0@20", "100.0@100", "160.0@170");
    }

    @Test
    void aDueFrameComesBetweenTwoTasks() {
        assertThat(at(50, () -> {
                    requestAnimationFrame(_ -> trace.stamp(Phases.current()));
                    for (int i = 0; i < 3; i++) {
                        setTimeout(
                                () -> {
                                    trace.busy(15);
                                    trace.stamp(Phases.current());
                                },
                                0);
                    }
                }))
                .containsExactly("TASK@15", "TASK@30", "FRAME@30", "TASK@45");
    }

    @Test
    void zeroSleepsAreClampedUntilAFrameEndsTheNesting() {
        assertThat(at(50, () -> {
                    for (int i = 0; i < 8; i++) {
                        sleep(0);
                    }
                    trace.stamp("nested");
                    nextFrame();
                    sleep(0);
                    trace.stamp("fresh");
                }))
                .containsExactly("nested@8", "fresh@20");
    }

    @Test
    void timersCanBeRefreshedUnrefdAndVeryLong() {
        assertThat(at(50, () -> {
                    TimerHandle timer = setTimeout(trace.stamps("refreshed"), 10);
                    setTimeout(timer::refresh, 5);
                    setTimeout(trace.stamps("long"), 1L << 31);
                    setTimeout(trace.stamps("unref'd"), 1L << 32).unref();
                }))
                .containsExactly("refreshed@15", "long@2147483648");
    }

    @Test
    void nodesOwnCallsAreRefused() {
        at(60, () -> {
            for (Action call : List.<Action>of(
                    () -> nextTick(() -> {}), () -> setImmediate(() -> {}), () -> Phases.idle(() -> {}))) {
                assertThatIllegalStateException().isThrownBy(call::run).withMessageContaining("browser's model");
            }
        });
        assertThatIllegalStateException()
                .isThrownBy(() -> EventLoop.run(() -> requestAnimationFrame(_ -> {})))
                .withMessageContaining("browserModel");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -1, 1001, Double.NaN})
    void aBadRateIsRefused(double rate) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> EventLoop.builder().browserModel(rate));
    }

    @Test
    void withoutHooksErrorsAreLoggedAndTheRealClockGoesOn() {
        var rejection = new IOException("rejection");
        var stamps = new ArrayList<Double>();
        try (var logs = LogCapture.start()) {
            EventLoop.builder().browserModel(200).run(() -> {
                Promise.reject(rejection);
                stamps.add(nextFrame());
                stamps.add(await(offload(() -> 0.0)) + nextFrame());
            });
            assertThat(logs.throwables(Level.ERROR)).containsExactly(rejection);
        }
        assertThat(stamps).isSorted().doesNotHaveDuplicates().allMatch(stamp -> stamp > 0 && stamp % 5 == 0);
    }

    @Test
    void aFailedMainRunsNoMoreTimers() {
        assertThatThrownBy(() -> at(60, () -> {
                    setTimeout(trace.logs("timeout"), 0);
                    requestAnimationFrame(trace::log);
                    throw new IOException("main");
                }))
                .hasMessage("main");
        assertThat(trace.lines()).isEmpty();
    }

    @Test
    void aClosingLoopRunsTimersForItsCleanUpAndEndsDespiteAnInterval() {
        try (var loop = EventLoop.builder()
                .browserModel(60)
                .closeGrace(Duration.ofHours(1))
                .start()) {
            loop.execute(() -> setInterval(() -> {}, 0));
            loop.submit(() -> {
                try {
                    return await(Trace.never());
                } finally {
                    shield(() -> sleep(0));
                    trace.log("cleaned up");
                }
            });
        }
        assertThat(trace.lines()).containsExactly("cleaned up");
    }
}

package dev.loomloop.core.browser;

import static dev.loomloop.api.Async.*;
import static dev.loomloop.core.Browser.requestAnimationFrame;
import static dev.loomloop.core.support.Trace.failsWith;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Handle;
import dev.loomloop.api.Promise;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.ObjectMapper;

/** The programs of {@code browser/record.html}, by name, against what Chromium printed for them. */
class BrowserOrderTest {
    private static final int CHAIN = 7;

    private final Trace trace = new Trace();
    private Handle handle;
    private double stamp;
    private int steps;
    private long lastStepNanos;

    static Stream<Arguments> recorded() throws IOException {
        var json = new ObjectMapper();
        try (var in = BrowserOrderTest.class.getResourceAsStream("/browser/chromium.json")) {
            return json.readTree(in).get("traces").properties().stream()
                    .map(entry -> Arguments.of(entry.getKey(), json.convertValue(entry.getValue(), String[].class)));
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("recorded")
    void matchesChromium(String program, String[] expected) throws Exception {
        trace.builder()
                .browserModel(60)
                .run(() -> BrowserOrderTest.class.getDeclaredMethod(program).invoke(this));

        assertThat(trace.lines()).containsExactly(expected);
    }

    void checkpointAfterEachTask() {
        setTimeout(
                () -> {
                    trace.log("a");
                    queueMicrotask(() -> {
                        trace.log("a1");
                        queueMicrotask(trace.logs("a2"));
                    });
                },
                0);
        setTimeout(trace.logs("b"), 0);
        Promise.resolve("then").thenAccept(trace::log);
        queueMicrotask(trace.logs("microtask"));
        trace.log("script");
    }

    void zeroStaysZero() {
        setTimeout(trace.logs("one"), 1);
        setTimeout(trace.logs("zero"), 0);
        setTimeout(trace.logs("negative"), -5);
    }

    void zeroOvertakesOverdueTimers() {
        setTimeout(trace.logs("60"), 60);
        setTimeout(trace.logs("20"), 20);
        trace.busy(100);
        setTimeout(trace.logs("0"), 0);
    }

    void clearingAQueuedTimer() {
        setTimeout(
                () -> {
                    trace.log("a");
                    handle.cancel();
                },
                0);
        handle = setTimeout(trace.logs("b"), 0);
        setTimeout(trace.logs("c"), 0);
    }

    /** Logs how long the step waited, and returns whether the chain goes on. */
    private boolean step() {
        long now = Engine.current().nanoTime();
        trace.log(
                now == lastStepNanos
                        ? "at once"
                        : "after " + Duration.ofNanos(now - lastStepNanos).toMillis() + " ms");
        lastStepNanos = now;
        return ++steps < CHAIN;
    }

    void nestedTimeouts() {
        setTimeout(
                () -> {
                    if (step()) {
                        nestedTimeouts();
                    }
                },
                0);
    }

    void intervalRepeats() {
        handle = setInterval(
                () -> {
                    if (!step()) {
                        handle.cancel();
                    }
                },
                0);
    }

    void timeoutsSetByMicrotasks() {
        setTimeout(
                () -> {
                    if (step()) {
                        queueMicrotask(this::timeoutsSetByMicrotasks);
                    }
                },
                0);
    }

    void frameRunsASnapshot() {
        requestAnimationFrame(first -> {
            trace.log("a");
            queueMicrotask(trace.logs("a1"));
            setTimeout(trace.logs("timeout"), 0);
            handle.cancel();
            requestAnimationFrame(later -> trace.log(later > first ? "next frame" : "same frame"));
            stamp = first;
        });
        handle = requestAnimationFrame(_ -> trace.log("cancelled"));
        requestAnimationFrame(second -> {
            trace.log(second == stamp ? "b, same timestamp" : "b");
            queueMicrotask(trace.logs("b1"));
        });
    }

    void errorsAreNotFatal() {
        setTimeout(
                () -> {
                    queueMicrotask(trace.logs("microtask"));
                    failsWith("boom").run();
                },
                0);
        setTimeout(trace.logs("next"), 0);
    }

    void rejectionIsReportedInALaterTask() {
        setTimeout(trace.logs("earlier timeout"), 0);
        Promise.reject(new IOException("boom"));
        queueMicrotask(trace.logs("microtask"));
        setTimeout(
                () -> {
                    trace.log("later timeout");
                    setTimeout(trace.logs("nested timeout"), 0);
                },
                0);
    }

    void rejectionHandledBeforeItsReport() {
        Promise<Void> rejected = Promise.reject(new IOException("boom"));
        setTimeout(() -> handle(rejected), 0);
    }

    void rejectionHandledAfterItsReport() {
        Promise<Void> rejected = Promise.reject(new IOException("boom"));
        setTimeout(
                () -> {
                    setTimeout(trace.logs("earlier timeout"), 0);
                    handle(rejected);
                    setTimeout(trace.logs("later timeout"), 0);
                },
                50);
    }

    private void handle(Promise<Void> rejected) {
        rejected.recover(_ -> {
            trace.log("caught");
            return null;
        });
    }
}

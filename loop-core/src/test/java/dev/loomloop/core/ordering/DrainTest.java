package dev.loomloop.core.ordering;

import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.queueMicrotask;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setTimeout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Ticks and microtasks. */
class DrainTest {
    private final Trace trace = new Trace();

    @Test
    void aTickQueuedByAMicrotaskWaitsForAllMicrotasks() {
        assertThat(trace.of(() -> {
                    queueMicrotask(() -> {
                        nextTick(trace.logs("late tick"));
                        queueMicrotask(trace.logs("nested microtask"));
                    });
                    queueMicrotask(trace.logs("microtask"));
                    nextTick(() -> nextTick(trace.logs("nested tick")));
                    nextTick(trace.logs("tick"));
                }))
                .containsExactly("tick", "nested tick", "microtask", "nested microtask", "late tick");
    }

    @Test
    void aDrainRunsBetweenImmediatesAndBetweenTimers() {
        assertThat(trace.of(() -> {
                    setImmediate(() -> queueMicrotask(trace.logs("after immediate 1")));
                    setImmediate(trace.logs("immediate 2"));
                    setTimeout(() -> nextTick(trace.logs("after timer 1")), 5);
                    setTimeout(trace.logs("timer 2"), 5);
                }))
                .containsExactly("after immediate 1", "immediate 2", "after timer 1", "timer 2");
    }

    @Test
    void aThrowingCallbackDisturbsNoOther() {
        assertThat(trace.of(() -> {
                    nextTick(Trace.failsWith("tick"));
                    nextTick(trace.logs("next tick"));
                    queueMicrotask(Trace.failsWith("microtask"));
                    queueMicrotask(trace.logs("next microtask"));
                    setTimeout(
                            () -> {
                                nextTick(trace.logs("thrower's tick"));
                                throw new IOException("timer");
                            },
                            1);
                    setTimeout(trace.logs("next timer"), 1);
                    setImmediate(Trace.failsWith("immediate"));
                    setImmediate(trace.logs("next immediate"));
                }))
                .containsExactly(
                        "uncaught tick",
                        "next tick",
                        "uncaught microtask",
                        "next microtask",
                        "uncaught immediate",
                        "next immediate",
                        "uncaught timer",
                        "thrower's tick",
                        "next timer");
    }

    @Test
    void aLongQueueKeepsItsOrder() {
        var seen = new ArrayList<Integer>();
        EventLoop.run(() -> IntStream.range(0, 50_000).forEach(i -> {
            nextTick(() -> seen.add(i));
            queueMicrotask(() -> seen.add(50_000 + i));
            setImmediate(() -> seen.add(100_000 + i));
        }));

        assertThat(seen).isEqualTo(IntStream.range(0, 150_000).boxed().toList());
    }
}

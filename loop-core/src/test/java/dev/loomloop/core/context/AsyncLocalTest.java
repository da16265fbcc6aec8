package dev.loomloop.core.context;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.compute;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.queueMicrotask;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AsyncLocal;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Phases;
import dev.loomloop.api.Promise;
import dev.loomloop.api.TimerHandle;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.Trace;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AsyncLocalTest {
    private final Trace trace = new Trace();
    private final AsyncLocal<String> local = new AsyncLocal<>();

    private void logLocal() {
        trace.log(local.get());
    }

    @Test
    void aValueFollowsEveryKindOfHop() {
        assertThat(trace.of(() -> local.run("value", () -> {
                    nextTick(this::logLocal);
                    queueMicrotask(this::logLocal);
                    setImmediate(this::logLocal);
                    setTimeout(this::logLocal, 1);
                    Phases.close(this::logLocal);
                    delay(1).andFinally(this::logLocal);
                    Loop.current().execute(this::logLocal);
                    async(() -> {
                        sleep(1);
                        logLocal();
                        trace.log(await(offload(() -> local.get())));
                        trace.log(await(compute(() -> local.get())));
                        trace.log(await(Loop.current().submit(() -> local.get())));
                    });
                })))
                .hasSize(11)
                .containsOnly("value");
    }

    @Test
    void aValueEndsWithItsBlockAndReachesNoUnrelatedCallback() {
        assertThat(trace.of(() -> {
                    local.run("outer", () -> {
                        assertThatThrownBy(() -> local.run("inner", Trace.failsWith("x")))
                                .hasMessage("x");
                        logLocal();
                        local.run(null, this::logLocal);
                        nextTick(this::logLocal);
                        setTimeout(Trace.failsWith("timer"), 1);
                    });
                    nextTick(this::logLocal);
                    setTimeout(this::logLocal, 1);
                }))
                .containsExactly("outer", "null", "outer", "null", "uncaught timer", "null");
    }

    @Test
    void aReactionSeesWhereItWasRegisteredNotWhereThePromiseSettled() {
        assertThat(trace.of(() -> {
                    Deferred<Void> deferred = Promise.withResolvers();
                    local.run("registered", () -> {
                        deferred.promise().andFinally(this::logLocal);
                    });
                    deferred.promise().andFinally(this::logLocal);
                    setImmediate(() -> local.run("settled", () -> deferred.resolve(null)));
                }))
                .containsExactly("registered", "null");
    }

    @Test
    void errorHooksSeeTheValueOfTheCodeThatFailed() {
        trace.builder()
                .onUncaughtException(_ -> logLocal())
                .onUnhandledRejection(_ -> logLocal())
                .run(() -> {
                    local.run("body", () -> {
                        async(Trace.failsWith("x"));
                    });
                    local.run("reaction", () -> {
                        delay(1).andFinally(Trace.failsWith("x"));
                    });
                    local.run("timer", () -> {
                        setTimeout(Trace.failsWith("x"), 2);
                    });
                });

        assertThat(trace.lines()).containsExactly("body", "reaction", "timer");
    }

    @Test
    void aValueCrossesFromAnOrdinaryThreadThroughSubmit() throws Exception {
        try (var loop = EventLoop.start()) {
            assertThat(local.run("value", () -> loop.submit(() -> local.get())).get())
                    .isEqualTo("value");
            assertThat(loop.submit(() -> local.get()).get()).isNull();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFinishedOrCancelledTimerKeepsNoValueReachable(boolean cancel) throws Exception {
        var payloads = new AsyncLocal<Object>();
        var payload = new AtomicReference<WeakReference<Object>>();
        try (var loop = EventLoop.start()) {
            TimerHandle kept = loop.submit(() -> payloads.run(new Object(), () -> {
                        payload.set(new WeakReference<>(payloads.get()));
                        TimerHandle timer = setTimeout(() -> {}, cancel ? 3_600_000 : 1);
                        if (cancel) {
                            timer.cancel();
                        }
                        return timer;
                    }))
                    .get();

            Eventually.collected("the value", payload.get());
            assertThat(loop.submit(() -> kept.hasRef()).get()).isTrue();
        }
    }
}

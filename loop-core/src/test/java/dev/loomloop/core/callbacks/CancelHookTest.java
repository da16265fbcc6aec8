package dev.loomloop.core.callbacks;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.withSignal;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.api.callbacks.Callbacks.awaitCancellable;
import static dev.loomloop.api.callbacks.Callbacks.fromCancellable;
import static dev.loomloop.core.stream.Rounds.onVirtualTime;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.Action;
import dev.loomloop.api.Callback;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Promise;
import dev.loomloop.api.callbacks.Callbacks;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CancelHookTest {
    private final AbortController controller = new AbortController();
    private final IOException reason = new IOException("no longer wanted");
    private final List<String> trace = new ArrayList<>();
    private Callback<String> callback;

    private Action start(Callback<String> done) {
        trace.add("start");
        callback = done;
        return () -> {
            trace.add("cancel in " + Engine.current().phase());
            done.done(new IOException("cancelled"), null);
        };
    }

    @Test
    void anAbortFromAnotherThreadRunsTheHookOnTheLoop() {
        EventLoop.run(() -> {
            Promise<String> call = fromCancellable(this::start, controller.signal());
            Thread.ofPlatform().start(() -> controller.abort(reason));
            assertThatThrownBy(() -> await(call))
                    .isInstanceOf(AbortException.class)
                    .hasCause(reason);
        });
        assertThat(trace).containsExactly("start", "cancel in POLL");
    }

    @Test
    void anAbortedSignalStartsNothing() {
        controller.abort(reason);
        assertThatThrownBy(() -> EventLoop.run(() -> await(fromCancellable(this::start, controller.signal()))))
                .hasCause(reason);
        assertThat(trace).isEmpty();
    }

    @Test
    void aTimeoutCancelsAndKeepsWhatTheHookThrows() throws Exception {
        onVirtualTime(() -> assertThatThrownBy(() -> withTimeout(
                        Duration.ofSeconds(1),
                        () -> awaitCancellable(_ -> () -> {
                            throw reason;
                        })))
                .isInstanceOf(DeadlineException.class)
                .hasSuppressedException(reason));
    }

    @Test
    void aValueStillOnItsWayToTheLoopSurvivesAnAbort() throws Exception {
        EventLoop.run(() -> {
            Promise<String> body = async(() -> withSignal(controller.signal(), () -> awaitCancellable(this::start)));
            Thread.ofPlatform().start(() -> callback.done(null, "a connection")).join();
            controller.abort();
            assertThat(await(body)).isEqualTo("a connection");
        });
        assertThat(trace).containsExactly("start");
    }

    @Test
    void aLongLivedSignalKeepsNoFinishedCall() {
        EventLoop.run(() -> {
            await(Callbacks.<String>fromCancellable(
                    done -> {
                        callback = done;
                        nextTick(() -> done.done(null, "later"));
                        return () -> {};
                    },
                    controller.signal()));
        });
        WeakReference<Object> call = new WeakReference<>(callback);
        callback = null;
        Eventually.collected("the call", call);
        assertThat(controller.signal().isAborted()).isFalse();
    }
}

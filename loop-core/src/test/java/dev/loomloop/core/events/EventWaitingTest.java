package dev.loomloop.core.events;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.api.Async.withSignal;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.core.stream.Rounds.countRounds;
import static dev.loomloop.core.stream.Rounds.onVirtualTime;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Promise;
import dev.loomloop.api.events.EventEmitter;
import dev.loomloop.api.events.EventKey;
import dev.loomloop.api.events.EventStreamOptions;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.stream.OverflowPolicy;
import dev.loomloop.api.stream.StreamOverflowException;
import dev.loomloop.core.StalledLoopException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Events as promises and streams. The traces of rounds and removals are those of the same programs on Node 26. */
class EventWaitingTest {
    private static final EventKey<String> DATA = EventKey.of("data");
    private static final EventKey<Void> END = EventKey.of("end");

    private final List<String> trace = new ArrayList<>();
    private final IOException error = new IOException("broken");

    private static void withEmitter(Handler<EventEmitter> test) throws Exception {
        onVirtualTime(() -> {
            EventEmitter emitter = new EventEmitter();
            test.accept(emitter);
            assertThat(emitter.eventNames()).as("listeners left behind").isEmpty();
        });
    }

    @Test
    void onceTakesNodesMicrotasks() throws Exception {
        withEmitter(emitter -> {
            await(immediate());
            emitter.once(DATA).thenAccept(trace::add);
            emitter.emit(DATA, "at-once");
            countRounds(trace, 3);
            await(immediate());
            emitter.once(DATA).thenAccept(trace::add);
            await(immediate());
            emitter.emit(DATA, "later");
            countRounds(trace, 3);
        });
        assertThat(String.join(" ", trace)).isEqualTo("m1 m2 at-once m3 m1 later m2 m3");
    }

    @Test
    void onceRejectsOnAnErrorUnlessItWaitsForOne() throws Exception {
        withEmitter(emitter -> {
            Promise<String> data = emitter.once(DATA);
            Promise<Throwable> wanted = emitter.once(EventKey.ERROR);
            emitter.emit(EventKey.ERROR, error);
            assertThatThrownBy(() -> await(data)).isSameAs(error);
            assertThat(await(wanted)).isSameAs(error);
        });
    }

    @Test
    void anAbortedOnceHasTheReasonAsItsCause() throws Exception {
        withEmitter(emitter -> {
            AbortController controller = new AbortController();
            Promise<String> before = emitter.once(DATA, controller.signal());
            controller.abort(error);
            Promise<String> after = emitter.once(DATA, controller.signal());
            for (Promise<String> promise : List.of(after, before)) {
                assertThatThrownBy(() -> await(promise))
                        .isInstanceOf(AbortException.class)
                        .hasCause(error);
            }
        });
    }

    @Test
    void waitForLeavesNoListenerAndLosesNoEvent() throws Exception {
        withEmitter(emitter -> {
            assertThatThrownBy(() -> withTimeout(Duration.ofSeconds(1), () -> emitter.waitFor(DATA)))
                    .isInstanceOf(DeadlineException.class);
            AbortController controller = new AbortController();
            Promise<String> waiter = async(() -> withSignal(controller.signal(), () -> emitter.waitFor(DATA)));
            emitter.emit(DATA, "just in time");
            controller.abort();
            assertThat(await(waiter)).isEqualTo("just in time");
        });
    }

    @Test
    void aStreamTakesNodesMicrotasks() throws Exception {
        withEmitter(emitter -> {
            AsyncStream<String> values =
                    emitter.on(DATA, EventStreamOptions.defaults().until(END));
            emitter.emit(DATA, "a");
            emitter.emit(DATA, "b");
            async(() -> {
                values.forEach(trace::add);
                trace.add("done");
            });
            countRounds(trace, 4);
            await(immediate());
            emitter.emit(DATA, "c");
            emitter.emit(DATA, "d");
            emitter.emit(END);
            countRounds(trace, 4);
        });
        assertThat(String.join(" ", trace)).isEqualTo("a m1 b m2 m3 m4 c m1 d m2 done m3 m4");
    }

    @Test
    void listenersLeaveInNodesOrder() throws Exception {
        withEmitter(emitter -> {
            AbortController controller = new AbortController();
            try (var _ = emitter.on(EventKey.REMOVE_LISTENER, it -> trace.add("-" + it.key()))) {
                Promise<String> fulfilled = emitter.once(DATA);
                emitter.emit(DATA, "");
                trace.add("|");
                Promise<String> failed = emitter.once(DATA);
                emitter.emit(EventKey.ERROR, error);
                trace.add("|");
                Promise<String> aborted = emitter.once(DATA, controller.signal());
                controller.abort();
                trace.add("|");
                AsyncStream<String> values =
                        emitter.on(DATA, EventStreamOptions.defaults().until(END));
                emitter.emit(EventKey.ERROR, error);
                assertThatThrownBy(values::toList).isSameAs(error);
                await(Promise.allSettled(List.of(fulfilled, failed, aborted)));
            }
        });
        assertThat(String.join(" ", trace)).isEqualTo("-data -error | -error -data | -data -error | -end -error -data");
    }

    @Test
    void bufferedEventsComeBeforeAnError() throws Exception {
        withEmitter(emitter -> {
            AsyncStream<String> values = emitter.on(DATA);
            emitter.emit(DATA, "before");
            emitter.emit(EventKey.ERROR, error);
            assertThat(emitter.emit(DATA, "after")).isFalse();
            assertThatThrownBy(() -> values.forEach(trace::add)).isSameAs(error);
        });
        assertThat(trace).containsExactly("before");
    }

    @Test
    void bufferedEventsComeBeforeAnAbort() throws Exception {
        withEmitter(emitter -> {
            AbortController controller = new AbortController();
            EventStreamOptions options = EventStreamOptions.defaults().signal(controller.signal());
            AsyncStream<String> values = emitter.on(DATA, options);
            emitter.emit(DATA, "before");
            controller.abort(error);
            emitter.emit(DATA, "after");
            assertThatThrownBy(() -> values.forEach(trace::add))
                    .isInstanceOf(AbortException.class)
                    .hasCause(error);
            assertThatThrownBy(() -> emitter.on(DATA, options)).isInstanceOf(AbortException.class);
        });
        assertThat(trace).containsExactly("before");
    }

    @Test
    void theDefaultBufferHoldsItsStatedSizeAndThenFails() throws Exception {
        withEmitter(emitter -> {
            AsyncStream<String> values = emitter.on(DATA);
            for (int i = 0; i <= AsyncStream.DEFAULT_BUFFER; i++) {
                emitter.emit(DATA, "x");
            }
            assertThatThrownBy(() -> values.forEach(trace::add)).isInstanceOf(StreamOverflowException.class);
        });
        assertThat(trace.size()).isEqualTo(AsyncStream.DEFAULT_BUFFER);
    }

    @Test
    void leavingEarlyRemovesTheListeners() throws Exception {
        withEmitter(emitter -> {
            AsyncStream<String> latest =
                    emitter.on(DATA, EventStreamOptions.defaults().buffer(1, OverflowPolicy.DROP_OLDEST));
            emitter.emit(DATA, "old");
            emitter.emit(DATA, "new");
            assertThat(latest.take(1).toList()).containsExactly("new");
        });
    }

    @Test
    void anEventThatCannotComeIsReportedAsAStall() {
        assertThatThrownBy(() -> withEmitter(emitter -> emitter.on(DATA).toList()))
                .isInstanceOf(StalledLoopException.class);
        assertThatThrownBy(() -> withEmitter(emitter -> emitter.waitFor(DATA)))
                .isInstanceOf(StalledLoopException.class);
    }
}

package dev.loomloop.core.faults;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.Action;
import dev.loomloop.api.ErrorHandler;
import dev.loomloop.api.Handle;
import dev.loomloop.api.Phases;
import dev.loomloop.api.Promise;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.task.Retrier;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.LogCapture;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ThrowingHookTest {
    private final Trace trace = new Trace();
    private final IOException original = new IOException("original");
    private final Error fromHook = new AssertionError("hook");

    enum ErrorHook {
        UNCAUGHT_EXCEPTION,
        UNHANDLED_REJECTION,
        REJECTION_HANDLED
    }

    private EventLoop.Builder throwingFrom(ErrorHook kind) {
        ErrorHandler hook = _ -> {
            throw fromHook;
        };
        return switch (kind) {
            case UNCAUGHT_EXCEPTION -> EventLoop.builder().onUncaughtException(hook);
            case UNHANDLED_REJECTION -> EventLoop.builder().onUnhandledRejection(hook);
            case REJECTION_HANDLED ->
                EventLoop.builder().onUnhandledRejection(_ -> {}).onRejectionHandled(hook);
        };
    }

    /** Reaches each of the three hooks: the first by way of a rejection that has no hook of its own. */
    private void rejectAndHandleLate() {
        Promise<Object> rejected = Promise.reject(original);
        sleep(1);
        await(rejected.recover(_ -> null));
        sleep(1);
    }

    @ParameterizedTest
    @EnumSource
    void anErrorHookEndsRunWithBothErrors(ErrorHook kind) {
        Throwable thrown = catchThrowable(() -> throwingFrom(kind).run(this::rejectAndHandleLate));

        assertThat(thrown).isSameAs(fromHook);
        assertThat(thrown.getSuppressed()).containsExactly(original);
    }

    @ParameterizedTest
    @EnumSource
    void onAStartedLoopBothAreLoggedAndItGoesOn(ErrorHook kind) {
        try (var logs = LogCapture.start();
                EventLoop loop = throwingFrom(kind).start()) {
            loop.submit(this::rejectAndHandleLate).join();

            assertThat(logs.throwables(Level.ERROR)).containsExactly(fromHook);
            assertThat(fromHook.getSuppressed()).containsExactly(original);
        }
    }

    @Test
    void aRejectionHookFallsBackOnTheUncaughtHook() {
        throwingFrom(ErrorHook.UNHANDLED_REJECTION)
                .onUncaughtException(error -> trace.log(error.getMessage()))
                .run(this::rejectAndHandleLate);

        assertThat(trace.lines()).containsExactly("hook");
    }

    @Test
    void aBeforeExitHookFailsRunAndTheExitHooksStillRun() {
        EventLoop.Builder builder =
                EventLoop.builder().onBeforeExit(Trace.failsWith("before")).onExit(trace.logs("exit"));

        assertThat(catchThrowable(() -> builder.run(() -> 1))).hasMessage("before");
        assertThat(trace.lines()).containsExactly("exit");
    }

    @Test
    void anExitHookFailsRunAndStopsNoOther() {
        EventLoop.Builder builder = EventLoop.builder()
                .onExit(Trace.failsWith("first"))
                .onExit(Trace.failsWith("second"))
                .onExit(trace.logs("third"));

        Throwable thrown = catchThrowable(() -> builder.run(() -> 1));

        assertThat(thrown).hasMessage("first");
        assertThat(thrown.getSuppressed()).extracting(Throwable::getMessage).containsExactly("second");
        assertThat(trace.lines()).containsExactly("third");
    }

    @Test
    void anExitHookOfAStartedLoopIsLoggedAndCloseReturns() {
        try (var logs = LogCapture.start()) {
            EventLoop.builder()
                    .onExit(Trace.failsWith("exit"))
                    .onExit(trace.logs("next"))
                    .start()
                    .close();

            assertThat(logs.throwables(Level.ERROR)).singleElement().hasToString("java.io.IOException: exit");
            assertThat(trace.lines()).containsExactly("next");
        }
    }

    @Test
    void aListenerForTheEndIsLoggedAndStopsNoOther() {
        try (var logs = LogCapture.start()) {
            var heard = new AtomicInteger();
            try (EventLoop loop = EventLoop.start()) {
                for (int i = 0; i < 2; i++) {
                    loop.engine().onEnd(_ -> {
                        heard.incrementAndGet();
                        throw fromHook;
                    });
                }
            }

            assertThat(heard).hasValue(2);
            assertThat(logs.throwables(Level.ERROR)).containsExactly(fromHook, fromHook);
        }
    }

    @Test
    void aRetryListenerEndsTheRetryWithBothErrors() {
        Retrier retrier = Retrier.attempts(3).onRetry((_, _, _) -> {
            throw fromHook;
        });

        assertEndsWithBothErrors(retrier);
    }

    @Test
    void aRetryPredicateEndsTheRetryWithBothErrors() {
        Retrier retrier = Retrier.attempts(3).when(_ -> {
            throw fromHook;
        });

        assertEndsWithBothErrors(retrier);
    }

    private void assertEndsWithBothErrors(Retrier retrier) {
        Action failing = () -> {
            throw original;
        };

        Throwable thrown = catchThrowable(() -> EventLoop.run(() -> retrier.call(failing)));

        assertThat(thrown).isSameAs(fromHook).hasSuppressedException(original);
    }

    @Test
    void aStreamsUnsubscribeHookIsAnUncaughtErrorAndTheItemsAreStillRead() {
        assertThat(trace.of(() -> trace.log(AsyncStream.<String>fromListener(sink -> {
                            sink.push("item");
                            sink.end();
                            return Trace.failsWith("unsubscribe")::run;
                        })
                        .toList())))
                .containsExactly("uncaught unsubscribe", "[item]");
    }

    @Test
    void aHookOfAPhaseIsAnUncaughtErrorAndTheTurnGoesOn() {
        List<Function<Action, Handle>> phases = List.of(Phases::idle, Phases::prepare, Phases::check, Phases::close);

        assertThat(trace.of(() -> {
                    var handles = phases.stream()
                            .map(phase -> phase.apply(() -> {
                                throw new IOException(Phases.current().name());
                            }))
                            .toList();
                    setImmediate(() -> nextTick(() -> handles.subList(0, 3).forEach(Handle::cancel)));
                }))
                .containsExactly("uncaught IDLE", "uncaught PREPARE", "uncaught CHECK", "uncaught CLOSE");
    }
}

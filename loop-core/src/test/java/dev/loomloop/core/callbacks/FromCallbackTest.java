package dev.loomloop.core.callbacks;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.api.callbacks.Callbacks.fromCancellable;
import static dev.loomloop.api.callbacks.Callbacks.fromCompletionHandler;
import static dev.loomloop.api.callbacks.Callbacks.fromPair;
import static dev.loomloop.api.callbacks.Callbacks.promisify;
import static dev.loomloop.api.callbacks.Callbacks.promisifyPair;
import static dev.loomloop.core.stream.Rounds.onVirtualTime;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Callback;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Promise;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.core.EventLoop;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Every form of callback keeps the same contract. */
class FromCallbackTest {
    private final IOException error = new IOException("broken");

    /** Each adapter, driven through an error-first callback. */
    private enum Form {
        ERROR_FIRST,
        PAIR,
        COMPLETION_HANDLER,
        CANCELLABLE;

        Promise<String> start(Handler<Callback<String>> operation) {
            return switch (this) {
                case ERROR_FIRST -> promisify(operation).get();
                case PAIR -> fromPair((onValue, onError) -> operation.accept(either(onValue, onError)));
                case COMPLETION_HANDLER ->
                    fromCompletionHandler(handler -> operation.accept(
                            either(value -> handler.completed(value, null), failure -> handler.failed(failure, null))));
                case CANCELLABLE ->
                    fromCancellable(
                            done -> {
                                operation.accept(done);
                                return () -> {};
                            },
                            AbortSignal.never());
            };
        }

        private static Callback<String> either(Consumer<String> onValue, Consumer<Throwable> onError) {
            return (failure, value) -> {
                if (failure == null) {
                    onValue.accept(value);
                } else {
                    onError.accept(failure);
                }
            };
        }
    }

    private static void inEachForm(Handler<Form> test) throws Exception {
        for (Form form : Form.values()) {
            onVirtualTime(() -> test.accept(form));
        }
    }

    @Test
    void theFirstOfTwoSynchronousCallsDecides() throws Exception {
        inEachForm(form -> {
            Promise<String> succeeded = form.start(done -> {
                done.done(null, "first");
                done.done(error, null);
            });
            assertThat(await(succeeded)).isEqualTo("first");
            Promise<String> failed = form.start(done -> {
                done.done(error, null);
                done.done(null, "second");
            });
            assertThatThrownBy(() -> await(failed)).isSameAs(error);
        });
    }

    @Test
    void aThrowingStartRejects() throws Exception {
        inEachForm(form -> {
            Promise<String> failed = form.start(_ -> {
                throw error;
            });
            assertThatThrownBy(() -> await(failed)).isSameAs(error);
        });
    }

    @Test
    void theLoopStaysAliveForAnotherThreadsCallWhichArrivesInPoll() throws Exception {
        List<String> seen = new ArrayList<>();
        inEachForm(form -> form.start(done -> CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS)
                        .execute(() -> {
                            done.done(null, "late");
                            done.done(null, "again");
                        }))
                .thenAccept(value -> seen.add(value + " in " + Engine.current().phase())));
        assertThat(seen).isEqualTo(Collections.nCopies(Form.values().length, "late in POLL"));
    }

    @Test
    void aCallThatNeverComesCanBeTimedOutAndThenHoldsNothing() throws Exception {
        inEachForm(form -> assertThatThrownBy(() -> withTimeout(Duration.ofHours(1), () -> await(form.start(_ -> {}))))
                .isInstanceOf(DeadlineException.class));
    }

    @Test
    void aFailureWithoutAnErrorIsStillAFailure() {
        assertThatThrownBy(() -> EventLoop.run(() -> await(fromPair((_, onError) -> onError.accept(null)))))
                .hasMessageContaining("given null");
    }

    private static void negate(int n, Callback<Integer> done) {
        done.done(null, -n);
    }

    private static void repeat(String text, int times, Callback<String> done) {
        done.done(null, text.repeat(times));
    }

    private static void length(String text, Consumer<Integer> onValue, Consumer<Throwable> onError) {
        onValue.accept(text.length());
    }

    private static void refuse(String who, int code, Consumer<Void> onValue, Consumer<Throwable> onError) {
        onError.accept(new IOException(who + code));
    }

    @Test
    void promisifiedMethodsTakeTheirArgumentsAndBelongToNoLoop() {
        Function<Integer, Promise<Integer>> negate = promisify(FromCallbackTest::negate);
        BiFunction<String, Integer, Promise<String>> repeat = promisify(FromCallbackTest::repeat);
        var length = promisifyPair(FromCallbackTest::length);
        var refuse = promisifyPair(FromCallbackTest::refuse);
        assertThat(EventLoop.run(() -> await(negate.apply(3)))).isEqualTo(-3);
        assertThat(EventLoop.run(() -> await(repeat.apply("ab", 2).thenCompose(length::apply))))
                .isEqualTo(4);
        assertThatThrownBy(() -> EventLoop.run(() -> await(refuse.apply("code ", 7))))
                .hasMessage("code 7");
    }
}

package dev.loomloop.core.callbacks;

import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.callbacks.Callbacks.callbackify;
import static dev.loomloop.core.stream.Rounds.countRounds;
import static dev.loomloop.core.stream.Rounds.onVirtualTime;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.AsyncLocal;
import dev.loomloop.api.Callback;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class CallbackifyTest {
    private final List<String> trace = new ArrayList<>();
    private final IOException error = new IOException("failed");

    @Test
    void callbacksRunAsTicksInNodesOrder() {
        EventLoop.run(() -> {
            callbackify(Promise.reject(error), (failure, _) -> trace.add(failure.getMessage()));
            callbackify(Promise.resolve("ok"), (failure, value) -> trace.add(failure == null ? value : "wrong"));
            nextTick(() -> trace.add("tick"));
            countRounds(trace, 3);
        });
        assertThat(String.join(" ", trace)).isEqualTo("tick m1 m2 m3 failed ok");
    }

    @Test
    void aCallbackThatThrowsIsAnUncaughtErrorAndIsNotCalledAgain() {
        Callback<String> throwing = (_, value) -> {
            throw new IllegalStateException("called with " + value);
        };
        EventLoop.builder()
                .onUncaughtException(thrown -> trace.add(thrown.getMessage()))
                .run(() -> {
                    callbackify(Promise.resolve("value"), throwing);
                    callbackify(Promise.reject(error), throwing);
                });
        assertThat(trace).containsExactly("called with value", "called with null");
    }

    @Test
    void aBodyBecomesACallbackMethodThatKeepsItsCallersContext() throws Exception {
        AsyncLocal<String> request = new AsyncLocal<>();
        BiConsumer<String, Callback<Integer>> parse = callbackify(text -> {
            sleep(10);
            return Integer.parseInt(text);
        });
        onVirtualTime(() -> {
            for (String text : List.of("42", "x")) {
                request.run(
                        "for " + text,
                        () -> parse.accept(
                                text,
                                (failure, value) ->
                                        trace.add((failure == null
                                                        ? value
                                                        : failure.getClass().getSimpleName()) + " " + request.get())));
            }
        });
        assertThat(trace).containsExactly("42 for 42", "NumberFormatException for x");
    }
}

package dev.loomloop.core.scope;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.runScope;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;

/** A fork's failure belongs to its scope, also when it passes through other promises on its way to an aborted block. */
class CombinedForksTest {
    private final IOException failure = new IOException("fork");
    private final List<Throwable> unhandled = new ArrayList<>();

    @Test
    void aFailureThatPassesThroughIsNotAlsoUnhandled() {
        List<BinaryOperator<Promise<Object>>> combinations = List.of(
                (a, b) -> Promise.all(List.of(a, b)).then(values -> values),
                (a, b) -> Promise.race(List.of(a, b)),
                (a, b) -> Promise.any(List.of(a, b)),
                (a, _) -> a.andFinally(() -> {}),
                (a, _) -> a.recover(IllegalStateException.class, _ -> 1),
                (a, b) -> b.thenCompose(_ -> a),
                (a, _) -> a.timeout(1_000));
        for (BinaryOperator<Promise<Object>> combination : combinations) {
            awaitInFailingScope(0, combination);
            awaitInFailingScope(5, combination);
        }
        assertThat(unhandled).isEmpty();
    }

    @Test
    void aNewFailureOfACallbackIsStillUnhandled() {
        IllegalStateException own = new IllegalStateException("callback");
        awaitInFailingScope(
                5,
                (a, _) -> a.recover(_ -> {
                    throw own;
                }));
        assertThat(unhandled).containsExactly(own);
    }

    private void awaitInFailingScope(int failAfter, BinaryOperator<Promise<Object>> combine) {
        EventLoop.builder()
                .clock(new VirtualClock())
                .onUnhandledRejection(unhandled::add)
                .run(() -> {
                    assertThatThrownBy(() -> runScope(scope -> {
                                Promise<Object> failing = scope.fork(() -> {
                                    if (failAfter > 0) {
                                        sleep(failAfter);
                                    }
                                    throw failure;
                                });
                                Promise<Object> slow = scope.fork(() -> {
                                    sleep(100);
                                    return 1;
                                });
                                await(combine.apply(failing, slow));
                            }))
                            .isSameAs(failure)
                            .hasNoSuppressedExceptions();
                });
    }
}

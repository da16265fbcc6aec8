package dev.loomloop.core.scope;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.runScope;
import static dev.loomloop.api.Async.scope;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withTimeout;
import static dev.loomloop.core.support.Trace.never;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.Promise;
import dev.loomloop.api.TaskScope;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.StalledLoopException;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.Trace;
import java.lang.ref.WeakReference;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ScopeTest {
    private final Trace trace = new Trace();

    @Test
    void returnsTheBlocksValueOnceEveryForkHasEnded() {
        assertThat(trace.of(() -> {
                    int sum = scope(s -> {
                        Promise<Integer> one = s.fork(() -> 1);
                        s.fork(() -> {
                            sleep(10);
                            s.fork(() -> sleep(20));
                        });
                        return await(one) + 1;
                    });
                    trace.stamp(sum);
                }))
                .containsExactly("2@30");
    }

    @Test
    void aForkRunsAtOnce() {
        assertThat(trace.of(() -> runScope(s -> {
                    s.fork(trace.logs("fork"));
                    trace.log("block");
                })))
                .containsExactly("fork", "block");
    }

    @Test
    void aForkFromACallbackJustAfterTheLastOneIsWaitedFor() {
        assertThat(trace.of(() -> trace.stampOutcome(() ->
                        runScope(s -> s.fork(() -> sleep(5)).thenAccept(_ -> s.fork(() -> sleep(5)))))))
                .containsExactly("returned@10");
    }

    @Test
    void aTimeoutReachesNestedForksAndWaitsForTheirCleanUp() {
        assertThat(trace.of(() -> trace.stampOutcome(() -> withTimeout(
                        ofMillis(10), () -> runScope(outer -> outer.fork(() -> runScope(s -> s.fork(this::stuck))))))))
                .containsExactly("cleaned@15", "DeadlineException@15");
    }

    @Test
    void aShieldedScopeIsOutOfReachOfATimeout() {
        assertThat(trace.of(() -> trace.stampOutcome(() ->
                        withTimeout(ofMillis(10), () -> shield(() -> runScope(s -> s.fork(() -> sleep(50))))))))
                .containsExactly("returned@50");
    }

    @Test
    void aScopeOpenedInAnAbortedBodyAbortsItsForks() {
        assertThat(trace.of(() -> trace.stampOutcome(() -> withTimeout(ofMillis(10), () -> {
                    shield(() -> sleep(20));
                    runScope(s -> s.fork(this::stuck));
                }))))
                .containsExactly("cleaned@25", "DeadlineException@25");
    }

    @Test
    void anInterruptOfTheOwnerAbortsTheForks() {
        assertThat(trace.of(() -> await(async(() -> trace.stampOutcome(() -> runScope(s -> {
                    s.fork(this::stuck);
                    Thread.currentThread().interrupt();
                }))))))
                .containsExactly("cleaned@5", "AbortException@5");
    }

    @Test
    void cancelAbortsOnlyTheForks() {
        assertThat(trace.of(() -> trace.stampOutcome(() -> runScope(s -> {
                    s.fork(this::stuck);
                    s.cancel();
                    sleep(10);
                    s.fork(this::stuck);
                }))))
                .containsExactly("cleaned@5", "cleaned@15", "returned@15");
    }

    @Test
    void closingTheLoopUnwindsForksBeforeTheirScope() throws Exception {
        CompletableFuture<Void> started = new CompletableFuture<>();
        try (EventLoop loop = trace.builder().start()) {
            loop.submit(() -> trace.stampOutcome(() -> runScope(s -> {
                s.fork(this::stuck);
                started.complete(null);
            })));
            started.get();
        }
        assertThat(trace.lines()).containsExactly("cleaned@5", "AbortException@5");
    }

    @Test
    void theEndOfRunUnwindsAScopeThatCanNeverFinish() {
        assertThat(trace.of(() -> {
                    async(() -> trace.stampOutcome(() -> runScope(s -> s.fork(this::stuck))));
                }))
                .containsExactly("cleaned@5", "AbortException@5");
    }

    @Test
    void aStalledMainNamesTheScope() {
        assertThatThrownBy(() -> EventLoop.run(() -> runScope(s -> s.fork(() -> await(never())))))
                .isInstanceOf(StalledLoopException.class)
                .hasMessageContaining("the forks of a scope")
                .hasNoSuppressedExceptions();
    }

    @Test
    void misuseIsRefused() {
        assertThat(trace.of(() -> {
                    TaskScope ended = scope(s -> s);
                    assertThatThrownBy(() -> ended.fork(trace.logs("ran"))).hasMessageContaining("scope has ended");
                    assertThatThrownBy(() -> runScope(s -> blocking(() -> {
                                s.fork(trace.logs("ran"));
                            })))
                            .hasMessageContaining("This scope belongs to");
                    assertThatThrownBy(() -> scope(s -> s.fork(() -> 1))).hasMessageContaining("await it");
                    assertThatThrownBy(() -> runScope(s -> s.fork(() -> delay(1))))
                            .hasMessageContaining("await it");
                }))
                .isEmpty();
        assertThatThrownBy(() -> runScope(_ -> {})).hasMessageContaining("runScope needs an async body");
    }

    @Test
    void anOpenScopeKeepsNoFinishedFork() {
        EventLoop.run(() -> runScope(s -> {
            WeakReference<Object> result = new WeakReference<>(await(s.fork(() -> new Object())));
            await(s.fork(() -> sleep(1)));
            blocking(() -> Eventually.collected("the fork's result", result));
        }));
    }

    private void stuck() {
        try {
            await(never());
        } finally {
            shield(() -> sleep(5));
            trace.stamp("cleaned");
        }
    }
}

package dev.loomloop.core.scope;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.runScope;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.supervise;
import static dev.loomloop.api.Async.withSignal;
import static dev.loomloop.api.Async.withTimeout;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import ch.qos.logback.classic.Level;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Block;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Promise;
import dev.loomloop.api.TaskScope;
import dev.loomloop.core.support.LogCapture;
import dev.loomloop.core.support.Trace;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class ScopeFailureTest {
    private final Trace trace = new Trace();
    private final IOException first = new IOException("first");
    private final IOException later = new IOException("later");

    @Test
    void theFirstFailureAbortsTheRestAndIsThrownOnceTheyHaveUnwound() {
        Throwable thrown = failureOf(() -> runScope(s -> {
            s.fork(() -> {
                try {
                    sleep(1_000);
                } finally {
                    shield(() -> sleep(5));
                }
            });
            s.fork(() -> failAfter(10, first));
            sleep(1_000);
        }));
        assertThat(thrown).isSameAs(first).hasNoSuppressedExceptions();
        assertThat(trace.lines()).containsExactly("ended@15");
    }

    @Test
    void aFailureInsideForkAbortsTheBlockAndLaterForks() {
        Throwable thrown = failureOf(() -> runScope(s -> {
            s.fork(() -> failAfter(0, first));
            s.fork(() -> trace.stampOutcome(() -> sleep(10)));
            trace.stampOutcome(() -> sleep(10));
        }));
        assertThat(thrown).isSameAs(first).hasNoSuppressedExceptions();
        assertThat(trace.lines()).containsExactly("AbortException@0", "AbortException@0", "ended@0");
    }

    @Test
    void awaitingTheFailedForkDoesNotSuppressItsFailureOnItself() {
        Throwable thrown = failureOf(() -> runScope(s -> {
            Promise<Void> failing = s.fork(() -> failAfter(10, first));
            s.fork(() -> await(failing));
            await(failing);
        }));
        assertThat(thrown).isSameAs(first).hasNoSuppressedExceptions();
        assertThat(trace.lines()).containsExactly("ended@10");
    }

    @Test
    void failuresWhileUnwindingAreSuppressedOnceEach() {
        IOException ofClose = new IOException("close");
        Throwable thrown = failureOf(() -> runScope(s -> {
            s.fork(this::failOnAbort);
            s.fork(this::failOnAbort);
            s.fork(() -> {
                try (AutoCloseable _ = () -> failAfter(0, ofClose)) {
                    sleep(1_000);
                }
            });
            throw first;
        }));
        assertThat(thrown).isSameAs(first);
        assertThat(thrown.getSuppressed()).containsExactly(later, ofClose);
        assertThat(trace.lines()).containsExactly("ended@0");
    }

    @Test
    void aFailureWhileUnwindingFromATimeoutIsSuppressedOnTheDeadline() {
        Throwable thrown = failureOf(() -> withTimeout(ofMillis(10), () -> runScope(s -> s.fork(this::failOnAbort))));
        assertThat(thrown).isInstanceOf(DeadlineException.class);
        assertThat(thrown.getSuppressed()).containsExactly(later);
    }

    @Test
    void aFailureWhileUnwindingFromCancelFailsTheScope() {
        Throwable thrown = failureOf(() -> runScope(s -> {
            s.fork(this::failOnAbort);
            s.cancel();
        }));
        assertThat(thrown).isSameAs(later);
    }

    @Test
    void aForksOwnAbortIsAFailure() {
        Throwable thrown = failureOf(() -> runScope(s -> {
            s.fork(() -> withSignal(AbortSignal.aborted(first), () -> sleep(1)));
            sleep(1_000);
        }));
        assertThat(thrown).isInstanceOf(AbortException.class).hasCause(first);
    }

    @Test
    void whatCannotBeSuppressedIsLogged() {
        RuntimeException shared = new RuntimeException("shared", null, false, false) {};
        try (LogCapture logs = LogCapture.start()) {
            Throwable thrown = failureOf(() -> runScope(s -> {
                s.fork(this::failOnAbort);
                throw shared;
            }));
            assertThat(thrown).isSameAs(shared);
            assertThat(logs.throwables(Level.WARN)).containsExactly(later);
        }
    }

    @Test
    void aSupervisorHearsOfEachFailureAndMayRestart() {
        AtomicReference<TaskScope> service = new AtomicReference<>();
        assertThat(trace.of(() -> supervise(
                        error -> {
                            trace.stamp(error.getMessage());
                            sleep(5);
                            service.get().fork(trace.stamps("restarted"));
                        },
                        s -> {
                            service.set(s);
                            s.fork(() -> failAfter(0, first));
                            s.fork(() -> failAfter(10, later));
                            s.fork(() -> trace.stampOutcome(() -> sleep(30)));
                        })))
                .containsExactly("first@0", "restarted@5", "later@10", "restarted@15", "returned@30");
    }

    @Test
    void aSupervisorThatRethrowsFailsTheScope() {
        Throwable thrown = failureOf(() -> supervise(
                error -> {
                    throw error;
                },
                s -> {
                    s.fork(this::failOnAbort);
                    s.fork(() -> failAfter(10, first));
                }));
        assertThat(thrown).isSameAs(first);
        assertThat(thrown.getSuppressed()).containsExactly(later);
        assertThat(trace.lines()).containsExactly("ended@10");
    }

    private Throwable failureOf(Block<?> block) {
        return trace.builder().run(() -> {
            Throwable thrown = catchThrowable(block::run);
            trace.stamp("ended");
            return thrown;
        });
    }

    private static void failAfter(int millis, IOException failure) throws IOException {
        if (millis > 0) {
            sleep(millis);
        }
        throw failure;
    }

    private void failOnAbort() throws IOException {
        try {
            sleep(1_000);
        } catch (AbortException _) {
            throw later;
        }
    }
}

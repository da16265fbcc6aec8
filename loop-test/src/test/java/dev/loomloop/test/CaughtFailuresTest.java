package dev.loomloop.test;

import static dev.loomloop.api.Async.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.loomloop.api.Promise;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.core.StalledLoopException;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CaughtFailuresTest {
    @SuppressWarnings("StaticAssignmentOfThrowable") // The tests check its identity.
    private static final IOException BOOM = new IOException("boom");

    private static final Semaphore GATE = new Semaphore(0);

    @Kit.Fixture
    @OnLoop(virtualClock = true)
    static class Broken {
        @Test
        void throwsAfterAnAwait() throws IOException {
            setTimeout(() -> {}, 60_000);
            sleep(1);
            throw BOOM;
        }

        @Test
        void assumes() {
            sleep(1);
            assumeTrue(false);
        }

        @Test
        void rejectsAndReturns() {
            Promise.reject(BOOM);
        }

        @Test
        void rejectsAndWaits() {
            Promise.reject(BOOM);
            await(new CompletableFuture<>());
        }

        @Test
        void rejectsAfterReturning() {
            offload(() -> {
                Thread.sleep(20);
                throw BOOM;
            });
        }

        @Test
        @OnLoop(browserFramesPerSecond = 60)
        void rejectsInABrowser() {
            Promise.reject(BOOM);
        }

        @Test
        void throwsInACallback() {
            setImmediate(() -> {
                throw BOOM;
            });
        }

        @Test
        void leaksATimeout() {
            setTimeout(() -> {}, 5);
        }

        @Test
        @OnLoop
        void leaksARealInterval() {
            setInterval(() -> {}, 1);
        }

        @Test
        void leaksADeferred() {
            Promise.withResolvers().ref();
        }

        @Test
        void leaksEndlessImmediates() {
            setImmediate(this::leaksEndlessImmediates);
        }

        @Test
        void leaksABody() {
            async(() -> await(Promise.withResolvers().promise()));
        }

        @Test
        @OnLoop(timeoutMillis = 700)
        void leaksAnOperation() {
            offload(
                    () -> new Semaphore(0).tryAcquire(1, TimeUnit.MINUTES),
                    Engine.current().closing());
        }

        @Test
        void waitsForNothing() {
            await(Promise.withResolvers().promise());
        }

        @Test
        @OnLoop(timeoutMillis = 700)
        void waitsForAFuture() {
            await(new CompletableFuture<>());
        }

        @Test
        @OnLoop(timeoutMillis = 700)
        void blocksTheLoop() {
            GATE.acquireUninterruptibly();
        }

        @Test
        @OnLoop(timeoutMillis = 0)
        void hasNoTime() {}
    }

    private static Throwable failure(String test) {
        return Kit.failure(Broken.class, test);
    }

    @Test
    void theTestsOwnFailureIsThrownAsItIs() {
        assertThat(failure("throwsAfterAnAwait")).isSameAs(BOOM);
    }

    @Test
    void anAssumptionAbortsTheTest() {
        Kit.run(Broken.class, "assumes", Map.of())
                .assertStatistics(stats -> stats.aborted(1).failed(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rejectsAndReturns", "rejectsAndWaits", "rejectsAfterReturning", "rejectsInABrowser"})
    void anUnhandledRejection(String test) {
        assertThat(failure(test))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("Unhandled rejection: java.io.IOException: boom", "Kept alive by")
                .hasNoSuppressedExceptions()
                .cause()
                .isSameAs(BOOM);
    }

    @Test
    void anUncaughtError() {
        assertThat(failure("throwsInACallback"))
                .hasMessageStartingWith("Uncaught error")
                .cause()
                .isSameAs(BOOM);
    }

    @ParameterizedTest
    @CsvSource({
        "leaksATimeout, timer",
        "leaksARealInterval, timer",
        "leaksADeferred, Deferred",
        "leaksEndlessImmediates, immediate"
    })
    void aLeakedHandle(String test, String kind) {
        assertThat(failure(test)).hasMessageContainingAll("The test leaked", "Kept alive by: {" + kind + "=1}");
    }

    @Test
    void aLeakedBody() {
        assertThat(failure("leaksABody"))
                .hasMessageContainingAll("leaked waiting bodies", "1 body waiting for a promise", "lambda$leaksABody");
    }

    @Test
    void aLeakedOperation() {
        assertThat(failure("leaksAnOperation")).hasMessageContainingAll("left behind did not end", "offload=1");
    }

    @Test
    void aWaitThatNothingCanEnd() {
        assertThat(failure("waitsForNothing"))
                .isInstanceOf(StalledLoopException.class)
                .hasMessageContaining("Broken.waitsForNothing");
    }

    @Test
    void aHang() {
        assertThat(failure("waitsForAFuture"))
                .hasMessageContainingAll("The test did not end within 700 ms", "Broken.waitsForAFuture")
                .hasNoSuppressedExceptions();
    }

    @Test
    void aBlockedLoop() {
        try {
            assertThat(failure("blocksTheLoop"))
                    .hasMessageContainingAll("did not end", "Semaphore.acquire", "Broken.blocksTheLoop");
        } finally {
            GATE.release();
        }
    }

    @Test
    void aBadSetting() {
        assertThat(failure("hasNoTime")).hasMessage("timeoutMillis must be at least 1: 0");
    }
}

package dev.loomloop.reactor;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.reactor.ReactorBridge.awaitMono;
import static dev.loomloop.reactor.ReactorBridge.mono;
import static dev.loomloop.reactor.ReactorBridge.scheduler;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.ChildJvm;
import dev.loomloop.core.support.Eventually;
import dev.loomloop.core.support.LogCapture;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class BlockingTest extends BridgeFixture {
    private static final Mono<Long> LATER = Mono.delay(Duration.ofMillis(1));

    @Test
    void blockFailsInABodyAndInACallback() {
        assertThat(errorOf(mono(loop, () -> LATER.block()))).hasMessageContaining("are blocking");
        assertThat(errorOf(Mono.fromCallable(() -> Flux.never().blockFirst()).subscribeOn(scheduler(loop))))
                .hasMessageContaining("are blocking");
    }

    @Test
    void blockWorksInOffloadedWorkAndOnThreadsThatABodyStarts() {
        assertThat(mono(loop, () -> await(offload(() -> LATER.block()))).block())
                .isZero();
        assertThat(mono(loop, () -> await(CompletableFuture.supplyAsync(LATER::block, Thread::startVirtualThread)))
                        .block())
                .isZero();
    }

    @Test
    void theWatchdogShowsABlockThatReactorDoesNotCheck() {
        try (var log = LogCapture.start();
                var watched =
                        EventLoop.builder().watchdog(Duration.ofMillis(20)).start()) {
            Sinks.One<String> answer = Sinks.one();
            var result = watched.submit(() -> answer.asMono().share().block());
            try {
                Eventually.holds(
                        "the stack is logged",
                        () -> log.throwables(Level.WARN).stream()
                                .flatMap(stall -> Arrays.stream(stall.getStackTrace()))
                                .anyMatch(frame -> frame.getMethodName().equals("block")));
            } finally {
                answer.tryEmitValue("late").orThrow();
            }
            assertThat(result.join()).isEqualTo("late");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"awaitMono", "result"})
    void blockFailsHoweverTheBridgeWasFirstTouched(String touch) throws Exception {
        assertThat(ChildJvm.of(FirstTouch.class).run(touch).successfulOutput()).contains("are blocking");
    }

    static final class FirstTouch {
        static void main(String[] args) {
            EventLoop.run(() -> {
                if (args[0].equals("awaitMono")) {
                    awaitMono(Mono.just(1));
                } else {
                    await(async(() -> Mono.just(1)).recover(_ -> null));
                }
                try {
                    Mono.delay(Duration.ofMillis(1)).block();
                } catch (IllegalStateException refused) {
                    System.out.println(refused.getMessage());
                }
            });
        }
    }
}

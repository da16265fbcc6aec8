package dev.loomloop.stress.races;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.core.EventLoop;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Several threads fill a loop's queue at once, while the loop is held up. */
class FloodTest {
    private static final int LIMIT = 5_000;
    private static final int PRODUCERS = 4;

    @Test
    void eachIsRefusedByNameAtTheLimitAndWhatWasAcceptedRuns() {
        var accepted = new AtomicInteger();
        var ran = new AtomicInteger();
        try (EventLoop loop = EventLoop.builder().queueLimit(LIMIT).start();
                var producers = Executors.newFixedThreadPool(PRODUCERS)) {
            var held = new CompletableFuture<Void>();
            var released = new CompletableFuture<Void>();
            loop.execute(() -> {
                held.complete(null);
                released.join();
            });
            held.join();
            Runnable flood = () -> {
                while (accepted.get() < 2 * LIMIT) {
                    loop.execute(ran::incrementAndGet);
                    accepted.incrementAndGet();
                }
            };

            List<Throwable> refusals =
                    Stream.generate(() -> CompletableFuture.runAsync(flood, producers))
                            .limit(PRODUCERS)
                            .toList()
                            .stream()
                            .map(producer ->
                                    producer.handle((_, error) -> error).join())
                            .toList();
            released.complete(null);

            assertThat(refusals)
                    .allSatisfy(refusal -> assertThat(refusal)
                            .cause()
                            .isInstanceOf(RejectedExecutionException.class)
                            .hasMessageContainingAll(LIMIT + " tasks waiting", "queueLimit"));
        }
        assertThat(accepted.get()).isBetween(LIMIT, LIMIT + PRODUCERS).isEqualTo(ran.get());
    }
}

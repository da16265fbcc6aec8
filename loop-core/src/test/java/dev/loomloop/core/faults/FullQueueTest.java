package dev.loomloop.core.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.ChildJvm;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Other threads fill the queue of a loop that is held up. */
class FullQueueTest {
    private static final int LIMIT = 10;

    /** Returns once the loop is stuck in a callback. Completing the future lets it go. */
    private static CompletableFuture<Void> holdUp(EventLoop loop) {
        var held = new CompletableFuture<Void>();
        var released = new CompletableFuture<Void>();
        loop.execute(() -> {
            held.complete(null);
            released.join();
        });
        held.join();
        return released;
    }

    @Test
    void aBodyIsRefusedByNameUntilThereIsRoomAndACompletionNeverIs() {
        try (EventLoop loop = EventLoop.builder().queueLimit(LIMIT).start()) {
            Deferred<String> reply =
                    loop.submit(() -> Promise.<String>withResolvers()).join();
            CompletableFuture<String> replied = reply.promise().toCompletableFuture();
            CompletableFuture<Void> hold = holdUp(loop);
            var accepted =
                    Stream.generate(() -> loop.submit(() -> "ran")).limit(LIMIT).toList();

            assertThatThrownBy(() -> loop.submit(() -> "refused"))
                    .isInstanceOf(RejectedExecutionException.class)
                    .hasMessageContainingAll(LIMIT + " tasks waiting", "queueLimit");
            reply.resolve("let in");
            hold.complete(null);

            assertThat(replied.join()).isEqualTo("let in");
            assertThat(accepted).allSatisfy(future -> assertThat(future).isCompletedWithValue("ran"));
            assertThat(loop.submit(() -> "room again").join()).isEqualTo("room again");
        }
    }

    @Test
    void severalProducersAreEachRefusedAtTheLimitAndWhatWasAcceptedRuns() throws InterruptedException {
        int limit = 5_000;
        int producers = 4;
        var accepted = new AtomicInteger();
        var ran = new AtomicInteger();
        try (EventLoop loop = EventLoop.builder().queueLimit(limit).start();
                var threads = Executors.newFixedThreadPool(producers)) {
            CompletableFuture<Void> hold = holdUp(loop);
            Callable<String> flood = () -> {
                while (accepted.get() < 2 * limit) {
                    loop.execute(ran::incrementAndGet);
                    accepted.incrementAndGet();
                }
                return "never refused";
            };

            List<Future<String>> floods = threads.invokeAll(Collections.nCopies(producers, flood));
            hold.complete(null);

            assertThat(floods)
                    .allSatisfy(each -> assertThat(each.exceptionNow())
                            .isInstanceOf(RejectedExecutionException.class)
                            .hasMessageContainingAll(limit + " tasks waiting", "queueLimit"));
        }
        assertThat(accepted.get()).isBetween(limit, limit + producers).isEqualTo(ran.get());
    }

    @ParameterizedTest
    @ValueSource(strings = {"execute", "submit", "toCompletableFuture"})
    void theDefaultLimitComesBeforeTheEndOfTheHeap(String call) throws Exception {
        assertThat(ChildJvm.of(Flood.class).heapMegabytes(32).run(call).successfulOutput())
                .contains("queueLimit", "all that was accepted ran");
    }

    static final class Flood {
        static void main(String[] args) {
            var ran = new AtomicInteger();
            int accepted = 0;
            try (EventLoop loop = EventLoop.start()) {
                Promise<Integer> settled =
                        loop.submit(() -> List.of(Promise.resolve(1))).join().getFirst();
                Runnable call = switch (args[0]) {
                    case "execute" -> () -> loop.execute(ran::incrementAndGet);
                    case "submit" -> () -> loop.submit(ran::incrementAndGet);
                    default -> () -> settled.toCompletableFuture().thenAccept(ran::addAndGet);
                };
                CompletableFuture<Void> hold = holdUp(loop);
                try {
                    for (; ; accepted++) {
                        call.run();
                    }
                } catch (RejectedExecutionException full) {
                    System.out.println(full.getMessage());
                }
                hold.complete(null);
            }
            assertThat(ran).hasValue(accepted);
            System.out.println("all that was accepted ran");
        }
    }
}

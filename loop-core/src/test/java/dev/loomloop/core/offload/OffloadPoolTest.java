package dev.loomloop.core.offload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** A pool of one place, whose threads cannot always be made. */
class OffloadPoolTest {
    private final AtomicBoolean outOfMemory = new AtomicBoolean();
    private final CompletableFuture<String> done = new CompletableFuture<>();
    private final OffloadPool pool = new OffloadPool(
            task -> {
                if (outOfMemory.get()) {
                    throw new OutOfMemoryError("no thread");
                }
                return Thread.ofVirtual().unstarted(task);
            },
            1);

    @Test
    void aTaskThatIsRefusedGivesItsPlaceBack() {
        outOfMemory.set(true);
        assertThatThrownBy(() -> pool.execute(() -> done.complete("refused"))).hasMessage("no thread");

        outOfMemory.set(false);
        pool.execute(() -> done.complete("ran"));

        assertThat(done).succeedsWithin(Duration.ofSeconds(20)).isEqualTo("ran");
    }

    @Test
    void tasksThatWereAcceptedRunEvenWithoutThreadsOfTheirOwn() {
        CompletableFuture<String> gate = new CompletableFuture<>();
        CompletableFuture<String> second = new CompletableFuture<>();
        pool.execute(gate::join);
        pool.execute(() -> second.complete("ran"));
        pool.execute(() -> done.complete(second.getNow("overtook")));

        outOfMemory.set(true);
        gate.complete("open");

        assertThat(done).succeedsWithin(Duration.ofSeconds(20)).isEqualTo("ran");
    }
}

package dev.loomloop.core.sync;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.api.Async.runScope;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withSignal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.Block;
import dev.loomloop.api.Promise;
import dev.loomloop.api.sync.AsyncMutex;
import dev.loomloop.api.sync.AsyncSemaphore;
import dev.loomloop.api.sync.SingleFlight;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Seeded programs in which aborts land just before, with and just after grants. A lost wake-up stalls {@code run}. */
class AbortRaceTest {
    private static final int SEEDS = 40;
    private static final int BODIES = 12;
    private static final int ROUNDS = 15;

    private final List<AbortController> controllers = new ArrayList<>();
    private Random random;
    private int completed;
    private int aborted;
    private int inside;

    @Test
    void aMutexAdmitsOneAtATimeInOrder() {
        forEachSeed(() -> {
            AsyncMutex mutex = new AsyncMutex();
            int[] tickets = {0, 0};
            race(() -> {
                int ticket = ++tickets[0];
                try (var _ = mutex.lock()) {
                    assertThat(ticket).isGreaterThan(tickets[1]);
                    tickets[1] = ticket;
                    occupy(1, 1);
                }
            });
            assertThat(mutex.isLocked()).isFalse();
            assertThat(mutex.waiting()).isZero();
        });
    }

    @Test
    void aSemaphoreNeitherLosesNorInventsPermits() {
        forEachSeed(() -> {
            AsyncSemaphore semaphore = new AsyncSemaphore(4);
            race(() -> {
                int permits = 1 + random.nextInt(4);
                try (var _ = semaphore.acquire(permits)) {
                    occupy(permits, 4);
                }
            });
            assertThat(semaphore.available()).isEqualTo(4);
            assertThat(semaphore.waiting()).isZero();
        });
    }

    @Test
    void aSharedLoadIsNeverAbortedUnderACallerAndNeverLeftRunning() {
        forEachSeed(() -> {
            SingleFlight<Integer, Integer> flight = new SingleFlight<>();
            race(() -> {
                int key = random.nextInt(5);
                assertThat(flight.get(key, () -> {
                            occupy(1, BODIES);
                            return key;
                        }))
                        .isEqualTo(key);
            });
            assertThat(flight.inFlight()).isZero();
        });
    }

    private void forEachSeed(Block<RuntimeException> program) {
        for (int seed = 0; seed < SEEDS; seed++) {
            random = new Random(seed);
            controllers.clear();
            assertThat(catchThrowable(
                            () -> EventLoop.builder().clock(new VirtualClock()).run(program)))
                    .as("seed %d", seed)
                    .isNull();
        }
        int tenth = SEEDS * BODIES * ROUNDS / 10;
        assertThat(completed).isGreaterThan(tenth);
        assertThat(aborted).isGreaterThan(tenth);
    }

    private void race(Block<RuntimeException> operation) {
        runScope(s -> {
            for (int body = 0; body < BODIES; body++) {
                controllers.add(new AbortController());
                int slot = body;
                s.fork(() -> {
                    for (int round = 0; round < ROUNDS; round++) {
                        attempt(slot, operation);
                        abortSomebody();
                        pause();
                    }
                });
            }
        });
        assertThat(inside).isZero();
    }

    private void attempt(int slot, Block<RuntimeException> operation) {
        AbortController controller = new AbortController();
        controllers.set(slot, controller);
        try {
            withSignal(controller.signal(), operation);
            completed++;
        } catch (AbortException e) {
            assertThat(e.reason()).isSameAs(controller.signal().reason());
            aborted++;
        }
    }

    private void occupy(int share, int limit) {
        inside += share;
        try {
            assertThat(inside).isLessThanOrEqualTo(limit);
            pause();
            abortSomebody();
        } finally {
            inside -= share;
        }
    }

    private void abortSomebody() {
        if (random.nextBoolean()) {
            controllers.get(random.nextInt(controllers.size())).abort();
        }
    }

    private void pause() {
        switch (random.nextInt(4)) {
            case 0 -> await(Promise.resolve(0));
            case 1 -> await(immediate());
            case 2 -> sleep(1);
            default -> {}
        }
    }
}

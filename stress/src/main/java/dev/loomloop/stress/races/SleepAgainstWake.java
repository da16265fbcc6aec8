package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.core.EventLoop;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * A task arrives just as the loop falls asleep. Each round has a loop of its own, so that no other round's task can
 * make up for a lost wake-up.
 */
@JCStressTest
@Outcome(id = "woken", expect = ACCEPTABLE)
@State
public class SleepAgainstWake implements Race {
    private static final int TASKS = 200;

    /** Longer than the loop spins, so that it learns to go straight to sleep. */
    private static final long LULL_NANOS = 60_000;

    private final EventLoop loop = EventLoop.builder().daemon(true).start();
    private volatile boolean lost;

    @Actor
    @Override
    public void first() {
        for (int i = 0; i < TASKS && !lost; i++) {
            Arena.spin(i % 4 == 0 ? LULL_NANOS : i % 20 * 40L);
            postAndWait();
        }
    }

    /** A second producer, which races with the first to be the one that wakes the loop. */
    @Actor
    @Override
    public void second() {
        postAndWait();
    }

    private void postAndWait() {
        CompletableFuture<String> ran = new CompletableFuture<>();
        loop.execute(() -> ran.complete("ran"));
        if (Arena.promptResultOf(ran).equals(Arena.HUNG)) {
            lost = true;
        }
    }

    @Override
    public String outcome() {
        if (lost) {
            return "a wake-up was lost";
        }
        loop.close();
        return "woken";
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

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
    private static final long LOOP_SPIN_NANOS = 50_000;

    private final EventLoop loop = EventLoop.builder().daemon(true).start();
    private final Rally rally = new Rally(LOOP_SPIN_NANOS);
    private final CompletableFuture<String> rival = new CompletableFuture<>();

    @Actor
    @Override
    public void first() {
        rally.play(() -> loop.execute(rally::take));
    }

    /** A second producer, which races with the first to be the one that wakes the loop. */
    @Actor
    @Override
    public void second() {
        loop.execute(() -> rival.complete(Rally.WOKEN));
    }

    @Override
    public String outcome() {
        String outcome = rally.outcome(rival);
        if (outcome.equals(Rally.WOKEN)) {
            loop.close();
        }
        return outcome;
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

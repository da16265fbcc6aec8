package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.concurrent.Semaphore;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A body blocks in the JDK, and so keeps the loop, just as another thread releases it. */
@JCStressTest
@Outcome(id = "woken", expect = ACCEPTABLE)
@State
public class UnparkAgainstBlock implements Race {
    private final Semaphore permits = new Semaphore(0);
    private final Rally rally = new Rally();

    @Actor
    @Override
    public void first() {
        var _ = Arena.LOOP.submit(() -> {
            for (int i = 0; i < Rally.STROKES; i++) {
                permits.acquire();
                rally.take();
            }
        });
        rally.play(permits::release);
    }

    @Override
    public String outcome() {
        return rally.outcome();
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.workers.pool.WorkerPool;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A task arrives just as a pool's only worker falls asleep. */
@JCStressTest
@Outcome(id = "woken", expect = ACCEPTABLE)
@State
public class TaskAgainstIdleWorker implements Race {
    private static final long WORKER_SPIN_NANOS = 20_000;

    private final WorkerPool<?> pool = WorkerPool.builder().size(1).build();
    private final Rally rally = new Rally(WORKER_SPIN_NANOS);

    @Actor
    @Override
    public void first() {
        rally.play(() -> {
            var _ = pool.submit(() -> {
                rally.take();
                return true;
            });
        });
    }

    @Override
    public String outcome() {
        return rally.isLost() ? Rally.LOST : Arena.resultOf(pool.closeAsync().thenApply(_ -> Rally.WOKEN));
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

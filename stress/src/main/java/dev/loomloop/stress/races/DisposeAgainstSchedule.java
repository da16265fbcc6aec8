package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.reactor.ReactorBridge;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;
import reactor.core.scheduler.Scheduler;

/**
 * Workers of a Reactor scheduler are disposed of just as the loop sets their first timers. No timer is left, so a
 * graceful disposal of the scheduler has nothing to wait for.
 */
@JCStressTest
@Outcome(id = "drained", expect = ACCEPTABLE)
@State
public class DisposeAgainstSchedule implements Race {
    private static final int WORKERS = 64;

    private final Scheduler scheduler = ReactorBridge.scheduler(Arena.LOOP);
    private final List<Scheduler.Worker> workers =
            Stream.generate(scheduler::createWorker).limit(WORKERS).toList();

    @Actor
    @Override
    public void first() {
        Lockstep.againstBody(WORKERS, this::dispose, i -> scheduleUnlessDisposed(workers.get(i)));
    }

    private void dispose(int worker) {
        Arena.spin(worker * 8L);
        workers.get(worker).dispose();
    }

    private static void scheduleUnlessDisposed(Scheduler.Worker worker) {
        try {
            var _ = worker.schedule(() -> {}, 1, TimeUnit.HOURS);
        } catch (RejectedExecutionException disposed) {
            // The disposal came first.
        }
    }

    @Override
    public String outcome() {
        Arena.onLoop(() -> "all are scheduled");
        return Arena.resultOf(
                scheduler.disposeGracefully().thenReturn("drained").toFuture());
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

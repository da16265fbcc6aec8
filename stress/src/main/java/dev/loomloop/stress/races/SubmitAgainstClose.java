package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.core.EventLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Whatever a closing loop accepts, it runs once; whatever it refuses, it never runs. */
@JCStressTest
@Outcome(id = "all accepted work ran once", expect = ACCEPTABLE)
@State
public class SubmitAgainstClose implements Race {
    /** Bounds a round in which the closing thread is late. */
    private static final int MAX_TASKS = 20_000;

    private final EventLoop loop = EventLoop.builder().daemon(true).start();
    private final List<CompletableFuture<?>> futures = new ArrayList<>();
    private int accepted;

    /** Owned by the loop. */
    private int ran;

    @Actor
    @Override
    public void first() {
        try {
            while (accepted < 20) {
                if (accepted % 2 == 0) {
                    futures.add(loop.submit(() -> ++ran));
                } else {
                    loop.execute(() -> ran++);
                }
                accepted++;
            }
        } catch (RejectedExecutionException closed) {
            // Completions are still let in, until the loop's last turn.
        }
        while (accepted < MAX_TASKS && loop.engine().post(() -> ran++)) {
            accepted++;
            Arena.spin(accepted % 16 * 300L);
        }
    }

    @Actor
    @Override
    public void second() {
        loop.close();
    }

    @Override
    public String outcome() {
        if (!futures.stream().allMatch(future -> future.state() == Future.State.SUCCESS)) {
            return "an accepted body has no result";
        }
        return ran == accepted ? "all accepted work ran once" : ran < accepted ? "work was lost" : "refused work ran";
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

package dev.loomloop.stress.races;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.queueMicrotask;
import static dev.loomloop.api.Async.withSignal;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A future completes just as an await joins the listener that an aborted one has left on it. */
@JCStressTest
@Outcome(id = "woken", expect = ACCEPTABLE)
@State
public class CompleteAgainstAwaitAgain implements Race {
    private static final int FUTURES = 30;

    private final List<CompletableFuture<String>> futures =
            Stream.generate(CompletableFuture<String>::new).limit(FUTURES).toList();
    private final Rally rally = new Rally();

    @Actor
    @Override
    public void first() {
        Arena.onLoop(() -> {
            futures.forEach(CompleteAgainstAwaitAgain::awaitAndGiveUp);
            return true;
        });
        var _ = Arena.LOOP.submit(() -> futures.forEach(future -> {
            await(future);
            rally.take();
        }));
        var pending = futures.iterator();
        rally.play(FUTURES, () -> pending.next().complete("value"));
    }

    private static void awaitAndGiveUp(CompletableFuture<String> future) {
        AbortController controller = new AbortController();
        queueMicrotask(controller::abort);
        try {
            withSignal(controller.signal(), () -> await(future));
        } catch (AbortException expected) {
            // The listener stays.
        }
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

package dev.loomloop.stress.races;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.withSignal;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * One thread supplies what bodies wait for, and another aborts them. Each wait ends once, with the value or the abort,
 * and an item that blocking work has taken is never dropped.
 */
@JCStressTest
@Outcome(id = "(value|aborted), (taken|left)", expect = ACCEPTABLE)
@State
public class AbortAgainstCompletion implements Race {
    private final AbortController controller = new AbortController();
    private final CompletableFuture<String> value = new CompletableFuture<>();
    private final Semaphore items = new Semaphore(0);
    private final CompletableFuture<String> awaiting = abortable(() -> await(value));
    private final CompletableFuture<String> taking = abortable(() -> blocking(() -> {
        items.acquire();
        return "taken";
    }));

    public AbortAgainstCompletion() {
        Arena.onLoop(() -> "both bodies wait");
    }

    private CompletableFuture<String> abortable(Callable<String> wait) {
        return Arena.LOOP.submit(() -> {
            try {
                return withSignal(controller.signal(), wait::call);
            } catch (AbortException e) {
                return "aborted";
            }
        });
    }

    @Actor
    @Override
    public void first() {
        value.complete("value");
        items.release();
    }

    @Actor
    @Override
    public void second() {
        controller.abort();
    }

    @Override
    public String outcome() {
        String taker = Arena.resultOf(taking);
        boolean left = items.availablePermits() == 1;
        String item = switch (taker) {
            case "taken" -> left ? "invented" : "taken";
            case "aborted" -> left ? "left" : "dropped";
            default -> taker;
        };
        return Arena.resultOf(awaiting) + ", " + item;
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

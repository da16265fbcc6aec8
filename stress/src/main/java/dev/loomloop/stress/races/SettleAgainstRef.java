package dev.loomloop.stress.races;

import static dev.loomloop.api.Async.await;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * A program refs a deferred and awaits it, again and again, as another thread settles it. Each keeps the loop alive
 * until its outcome has arrived there, and no longer, so the program neither stalls nor runs for ever.
 */
@JCStressTest
@Outcome(id = "woken", expect = ACCEPTABLE)
@State
public class SettleAgainstRef implements Race {
    private final Rally rally = new Rally();
    private CompletableFuture<String> program = new CompletableFuture<>();

    /** Written by the program before it takes its stroke. */
    private volatile Runnable settleNext = () ->
            program = EventLoop.builder().daemon(true).launch(this::awaitEach).result();

    @Actor
    @Override
    public void first() {
        rally.play(() -> settleNext.run());
        settleNext.run();
    }

    private String awaitEach() {
        for (int i = 0; i < Rally.STROKES; i++) {
            Deferred<String> deferred = Promise.withResolvers();
            settleNext = () -> deferred.resolve("value");
            rally.take();
            await(deferred.ref().unref().ref().promise());
            deferred.ref();
        }
        return Rally.WOKEN;
    }

    @Override
    public String outcome() {
        return rally.outcome(program);
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

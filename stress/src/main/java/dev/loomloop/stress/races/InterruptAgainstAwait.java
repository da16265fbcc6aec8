package dev.loomloop.stress.races;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.immediate;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Promise;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A body is interrupted just as it begins to wait, for the first time or the second. The wait ends with an abort. */
@JCStressTest
@Outcome(id = "woken", expect = ACCEPTABLE)
@State
public class InterruptAgainstAwait implements Race {
    private static final int BODIES = 30;

    private final Rally rally = new Rally();
    private final CompletableFuture<String> last = new CompletableFuture<>();

    /** Written by each body before it takes its stroke. */
    private volatile Thread waiter = Thread.currentThread();

    @Actor
    @Override
    public void first() {
        rally.play(1, () -> {
            var _ = Arena.LOOP.submit(this::startEachAfterTheLast);
        });
        rally.play(BODIES - 1, () -> waiter.interrupt());
        waiter.interrupt();
    }

    private void startEachAfterTheLast() {
        for (int i = 0; i < BODIES; i++) {
            boolean waitsTwice = i % 2 == 0;
            await(async(() -> awaitInterrupt(waitsTwice)));
        }
        last.complete(Rally.WOKEN);
    }

    private void awaitInterrupt(boolean waitsTwice) {
        if (waitsTwice) {
            await(immediate());
        }
        waiter = Thread.currentThread();
        rally.take();
        try {
            await(Promise.withResolvers().promise());
        } catch (AbortException expected) {
            // The next body's stroke tells of it.
        }
    }

    @Override
    public String outcome() {
        return rally.outcome(last);
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

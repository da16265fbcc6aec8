package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.workers.MessageChannel;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Messages are posted as their sender closes. The receiver gets the earliest of them in order, then the close. */
@JCStressTest
@Outcome(id = "(0(1(2)?)?)?c", expect = ACCEPTABLE)
@State
public class PostAgainstClose implements Race {
    private final MessageChannel channel = new MessageChannel();
    private final CompletableFuture<String> closed = new CompletableFuture<>();

    /** Owned by the loop. */
    private final StringBuilder received = new StringBuilder();

    public PostAgainstClose() {
        Arena.onLoop(() -> {
            channel.port2().onMessage(received::append);
            return channel.port2().onClose(() -> closed.complete(received + "c"));
        });
    }

    @Actor
    @Override
    public void first() {
        for (int message = 0; message < 3; message++) {
            channel.port1().postMessage(message);
        }
    }

    @Actor
    @Override
    public void second() {
        channel.port1().close();
    }

    @Override
    public String outcome() {
        return Arena.resultOf(closed);
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.workers.MessageChannel;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A message arrives just as its port, having found no more, goes back to waiting. */
@JCStressTest
@Outcome(id = "woken", expect = ACCEPTABLE)
@State
public class PostAgainstWait implements Race {
    private final MessageChannel channel = new MessageChannel();
    private final Rally rally = new Rally();

    public PostAgainstWait() {
        Arena.onLoop(() -> channel.port2().onMessage(_ -> rally.take()));
    }

    @Actor
    @Override
    public void first() {
        rally.play(() -> channel.port1().postMessage("message"));
    }

    @Override
    public String outcome() {
        channel.port1().close();
        return rally.outcome();
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

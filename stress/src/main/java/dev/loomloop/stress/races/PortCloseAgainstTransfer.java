package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.workers.MessageChannel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * A port is sent through a channel just as the far end of that channel closes. Nobody can ever read it, so it must be
 * closed, or its own peer would wait for ever.
 */
@JCStressTest
@Outcome(id = "the peer heard of the close", expect = ACCEPTABLE)
@State
public class PortCloseAgainstTransfer implements Race {
    private final MessageChannel carrier = new MessageChannel();
    private final MessageChannel cargo = new MessageChannel();

    @Actor
    @Override
    public void first() {
        carrier.port1().postMessage(cargo.port1(), cargo.port1());
    }

    @Actor
    @Override
    public void second() {
        Arena.spin(ThreadLocalRandom.current().nextInt(2_000));
        carrier.port2().close();
    }

    @Override
    public String outcome() {
        CompletableFuture<String> heard = new CompletableFuture<>();
        Arena.LOOP.execute(() -> cargo.port2().onClose(() -> heard.complete("the peer heard of the close")));
        return Arena.resultOf(heard);
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.workers.MessageChannel;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A message is taken from a full port just as its sender begins to wait for room. */
@JCStressTest
@Outcome(id = "woken", expect = ACCEPTABLE)
@State
public class RoomAgainstSend implements Race {
    private final MessageChannel channel = new MessageChannel(1);
    private final Rally rally = new Rally();

    public RoomAgainstSend() {
        channel.port1().postMessage("fills it");
        var _ = Arena.LOOP.submit(() -> {
            for (int i = 0; i < Rally.STROKES; i++) {
                channel.port1().send("message");
                rally.take();
            }
        });
    }

    @Actor
    @Override
    public void first() {
        rally.play(() -> {
            var _ = channel.port2().receiveMessage().orElseThrow();
        });
    }

    @Override
    public String outcome() {
        channel.port2().close();
        return rally.outcome();
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

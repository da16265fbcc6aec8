package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.workers.MessageChannel;
import dev.loomloop.workers.MessagePort;
import java.util.List;
import java.util.stream.Stream;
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
@Outcome(id = "each peer heard of the close", expect = ACCEPTABLE)
@State
public class PortCloseAgainstTransfer implements Race {
    private static final int PORTS = 64;

    private final List<MessageChannel> carriers = channels();
    private final List<MessageChannel> cargo = channels();
    private final Lockstep lockstep = new Lockstep();

    private static List<MessageChannel> channels() {
        return Stream.generate(MessageChannel::new).limit(PORTS).toList();
    }

    @Actor
    @Override
    public void first() {
        for (int i = 0; i < PORTS; i++) {
            MessagePort port = cargo.get(i).port1();
            lockstep.meet(i);
            carriers.get(i).port1().postMessage(port, port);
        }
    }

    @Actor
    @Override
    public void second() {
        for (int i = 0; i < PORTS; i++) {
            lockstep.meet(i);
            Arena.spin(i * 30L);
            carriers.get(i).port2().close();
        }
    }

    @Override
    public String outcome() {
        return Arena.resultOf(Arena.LOOP.submit(() -> {
            for (MessageChannel channel : cargo) {
                for (Object message : channel.port2().messages()) {
                    return "a message from nowhere: " + message;
                }
            }
            return "each peer heard of the close";
        }));
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

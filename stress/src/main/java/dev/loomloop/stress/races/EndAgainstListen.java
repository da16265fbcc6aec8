package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.core.EventLoop;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * Listeners for a loop's end, which are what keeps futures and subscribers from waiting for ever, are added as it ends.
 * Each hears of that once.
 */
@JCStressTest
@Outcome(id = "each listener heard once", expect = ACCEPTABLE)
@State
public class EndAgainstListen implements Race {
    /** Bounds a round in which the closing thread is late. */
    private static final int MAX_LISTENERS = 20_000;

    private final EventLoop loop = EventLoop.builder().daemon(true).start();
    private final AtomicInteger heard = new AtomicInteger();
    private int added;

    @Actor
    @Override
    public void first() {
        for (; added < MAX_LISTENERS && heard.get() == 0; added++) {
            loop.engine().onEnd(_ -> heard.incrementAndGet());
        }
    }

    @Actor
    @Override
    public void second() {
        loop.close();
    }

    @Override
    public String outcome() {
        return heard.get() == added
                ? "each listener heard once"
                : heard.get() < added ? "a listener never heard" : "a listener heard twice";
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

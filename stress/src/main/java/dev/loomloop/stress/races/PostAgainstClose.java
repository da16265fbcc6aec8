package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.workers.MessageChannel;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * Messages are posted as their sender closes. The receiver gets the earliest of them in order, with all that were posted
 * before the close began, and then the close.
 */
@JCStressTest
@Outcome(id = "messages in order, then the close", expect = ACCEPTABLE)
@State
public class PostAgainstClose implements Race {
    private static final int CHANNELS = 64;
    private static final int MESSAGES = 3;

    private final List<MessageChannel> channels =
            Stream.generate(MessageChannel::new).limit(CHANNELS).toList();
    private final Lockstep lockstep = new Lockstep();
    private final AtomicIntegerArray posted = new AtomicIntegerArray(CHANNELS);
    private final int[] postedBeforeClose = new int[CHANNELS];

    @Actor
    @Override
    public void first() {
        for (int i = 0; i < CHANNELS; i++) {
            lockstep.meet(i);
            for (int message = 0; message < MESSAGES; message++) {
                channels.get(i).port1().postMessage(message);
                posted.setRelease(i, message + 1);
            }
        }
    }

    @Actor
    @Override
    public void second() {
        for (int i = 0; i < CHANNELS; i++) {
            lockstep.meet(i);
            postedBeforeClose[i] = posted.get(i);
            channels.get(i).port1().close();
        }
    }

    @Override
    public String outcome() {
        return Arena.resultOf(Arena.LOOP.submit(() -> {
            for (int i = 0; i < CHANNELS; i++) {
                List<?> received = channels.get(i).port2().messages().toList();
                int due = Math.max(received.size(), postedBeforeClose[i]);
                if (!received.equals(IntStream.range(0, due).boxed().toList())) {
                    return "a message is lost or out of order";
                }
            }
            return "messages in order, then the close";
        }));
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.stream.OverflowPolicy;
import dev.loomloop.api.stream.StreamSink;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * A thread pushes into a stream's small buffer, waiting for room, until another ends the stream. Neither the pusher nor
 * the reader is left waiting, and exactly the accepted items are read.
 */
@JCStressTest
@Outcome(id = "each accepted item read", expect = ACCEPTABLE)
@State
public class PushAgainstEnd implements Race {
    private static final int BEFORE_END = 30;

    private final CompletableFuture<StreamSink<Integer>> sink = new CompletableFuture<>();
    private final CompletableFuture<String> flow = new CompletableFuture<>();
    private final CompletableFuture<Integer> read = Arena.LOOP.submit(this::readAll);
    private int accepted;
    private boolean stalled;

    private int readAll() {
        int count = 0;
        for (int _ : AsyncStream.<Integer>fromListener(1, OverflowPolicy.BLOCK, given -> {
            sink.complete(given);
            return () -> {};
        })) {
            if (++count == BEFORE_END) {
                flow.complete("flowing");
            }
        }
        return count;
    }

    @Actor
    @Override
    public void first() {
        StreamSink<Integer> out = sink.join();
        while (accepted < 2 * BEFORE_END && out.push(accepted)) {
            Arena.spin(accepted++ * 10L);
        }
    }

    @Actor
    @Override
    public void second() {
        stalled = Arena.resultOf(flow).equals(Arena.HUNG);
        sink.join().end();
    }

    @Override
    public String outcome() {
        String count = Arena.resultOf(read);
        if (stalled || count.equals(Arena.HUNG)) {
            return Rally.LOST;
        }
        return count.equals(String.valueOf(accepted))
                ? "each accepted item read"
                : "the items read are not those accepted";
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

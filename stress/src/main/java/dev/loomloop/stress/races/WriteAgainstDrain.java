package dev.loomloop.stress.races;

import static dev.loomloop.api.Async.await;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.fs.FileSink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A sink's last write comes just as the drain for an earlier one looks at how much there is. */
@JCStressTest
@Outcome(id = "each byte was written", expect = ACCEPTABLE)
@State
public class WriteAgainstDrain implements Race {
    private static final int BURSTS = 100;

    /** Enough for a burst to outlast the start of a drain. */
    private static final int MAX_WRITES = 100;

    private static final byte[] ONE_BYTE = {1};

    private final SplittableRandom random = Arena.random();
    private String end = "not begun";

    @Actor
    @Override
    public void first() {
        end = Arena.resultOf(Arena.LOOP.submit(this::writeInBursts));
    }

    private String writeInBursts() throws IOException {
        Path file = Files.createTempFile("sink-race", null);
        try (FileSink sink = FileSink.open(file, "a")) {
            long accepted = 0;
            for (int burst = 0; burst < BURSTS; burst++) {
                sink.write(ONE_BYTE);
                var _ = sink.flush(); // so that the drain starts at once
                int more = random.nextInt(MAX_WRITES);
                for (int i = 0; i < more; i++) {
                    sink.write(ONE_BYTE);
                }
                accepted += 1 + more;
                await(sink.flush());
                if (Files.size(file) != accepted) {
                    return "a flush left bytes behind";
                }
            }
            return "each byte was written";
        } finally {
            Files.delete(file);
        }
    }

    @Override
    public String outcome() {
        return end;
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

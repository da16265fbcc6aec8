package dev.loomloop.stress.races;

import static dev.loomloop.api.Async.await;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.fs.Fs;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A file operation is queued just as the runner that did the last one stops looking for more. */
@JCStressTest
@Outcome(id = "each job ran", expect = ACCEPTABLE)
@State
public class JobAgainstIdleRunner implements Race {
    private static final int JOBS = 100;

    /** Beyond the time for which a runner looks. */
    private static final long MAX_PAUSE_NANOS = 40_000;

    private static final Path FOLDER = Path.of(".");

    private final SplittableRandom random = Arena.random();
    private String end = "not begun";

    @Actor
    @Override
    public void first() {
        end = Arena.resultOf(Arena.LOOP.submit(() -> {
            for (int i = 0; i < JOBS; i++) {
                Arena.spin(random.nextLong(MAX_PAUSE_NANOS));
                await(Fs.stat(FOLDER));
            }
            return "each job ran";
        }));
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

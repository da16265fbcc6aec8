package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.workers.memory.Atomics;
import dev.loomloop.workers.memory.Int32Array;
import dev.loomloop.workers.memory.SharedArrayBuffer;
import dev.loomloop.workers.memory.WaitResult;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A waiter either sees the new value, or is woken and counted. A wait that times out is not counted. */
@JCStressTest
@Outcome(id = "each wake-up counted", expect = ACCEPTABLE)
@State
public class WaitAgainstNotify implements Race {
    private static final int CELLS = 64;
    private static final int BRIEF_WAITS = 20;

    /** A buffer each, so that no other cell's waiter makes a notifier look. */
    private final List<Int32Array> cells = Stream.generate(() -> new Int32Array(new SharedArrayBuffer(Integer.BYTES)))
            .limit(CELLS)
            .toList();

    private final Lockstep lockstep = new Lockstep();
    private final WaitResult[] results = new WaitResult[CELLS];
    private final int[] woken = new int[CELLS];

    /** On every other cell it first waits ever so briefly, so that timeouts race with the notification too. */
    @Actor
    @Override
    public void first() {
        for (int i = 0; i < CELLS; i++) {
            WaitResult result = WaitResult.TIMED_OUT;
            lockstep.meet(i);
            for (int left = i % 2 * BRIEF_WAITS; left >= 0 && result == WaitResult.TIMED_OUT; left--) {
                result = Atomics.wait(cells.get(i), 0, 0, left == 0 ? Arena.PATIENCE : Duration.ZERO);
            }
            results[i] = result;
        }
    }

    @Actor
    @Override
    public void second() {
        for (int i = 0; i < CELLS; i++) {
            lockstep.meet(i);
            Arena.spin(i * 4L);
            Atomics.store(cells.get(i), 0, 1);
            woken[i] = Atomics.notify(cells.get(i), 0);
        }
    }

    @Override
    public String outcome() {
        for (int i = 0; i < CELLS; i++) {
            if (results[i] == WaitResult.TIMED_OUT || woken[i] != (results[i] == WaitResult.OK ? 1 : 0)) {
                return results[i] + ", " + woken[i] + " woken";
            }
        }
        return "each wake-up counted";
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.workers.memory.Atomics;
import dev.loomloop.workers.memory.Int32Array;
import dev.loomloop.workers.memory.SharedArrayBuffer;
import dev.loomloop.workers.memory.WaitResult;
import java.time.Duration;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A waiter either sees the new value, or is woken and counted. A wait that times out is not counted. */
@JCStressTest
@Outcome(
        id = {"NOT_EQUAL, 0 woken", "OK, 1 woken"},
        expect = ACCEPTABLE)
@State
public class WaitAgainstNotify implements Race {
    private final Int32Array cell = new Int32Array(new SharedArrayBuffer(Integer.BYTES));
    private WaitResult result = WaitResult.TIMED_OUT;
    private int woken;

    /** Waits ever so briefly again and again, so that timeouts race with the notification too. */
    @Actor
    @Override
    public void first() {
        for (int i = 0; i < 50 && result == WaitResult.TIMED_OUT; i++) {
            result = Atomics.wait(cell, 0, 0, Duration.ZERO);
        }
        if (result == WaitResult.TIMED_OUT) {
            result = Atomics.wait(cell, 0, 0, Duration.ofSeconds(10));
        }
    }

    @Actor
    @Override
    public void second() {
        Atomics.store(cell, 0, 1);
        woken = Atomics.notify(cell, 0);
    }

    @Override
    public String outcome() {
        return result + ", " + woken + " woken";
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

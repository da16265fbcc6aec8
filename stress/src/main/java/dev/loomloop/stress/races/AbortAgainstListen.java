package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortSignal;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A listener is added to a signal, or to one derived from it, as another thread aborts. It hears of that once. */
@JCStressTest
@Outcome(id = "each listener heard once", expect = ACCEPTABLE)
@State
public class AbortAgainstListen implements Race {
    private static final int SIGNALS = 64;

    private final List<AbortController> controllers =
            Stream.generate(AbortController::new).limit(SIGNALS).toList();
    private final AtomicIntegerArray calls = new AtomicIntegerArray(SIGNALS);
    private final Lockstep lockstep = new Lockstep();

    @Actor
    @Override
    public void first() {
        for (int i = 0; i < SIGNALS; i++) {
            int index = i;
            AbortSignal source = controllers.get(i).signal();
            AbortSignal signal = i % 2 == 0 ? source : AbortSignal.any(source);
            lockstep.meet(i);
            Arena.spin(i * 4L);
            signal.onAbort(_ -> calls.incrementAndGet(index));
        }
    }

    @Actor
    @Override
    public void second() {
        Exception reason = new Exception();
        for (int i = 0; i < SIGNALS; i++) {
            lockstep.meet(i);
            controllers.get(i).abort(reason);
        }
    }

    @Override
    public String outcome() {
        for (int i = 0; i < SIGNALS; i++) {
            if (calls.get(i) != 1) {
                return "a listener heard " + calls.get(i) + " times";
            }
        }
        return "each listener heard once";
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

package dev.loomloop.stress.races;

import static dev.loomloop.api.Async.await;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Two threads settle the same promises. One wins each, and its reactions run once and see what the winner wrote. */
@JCStressTest
@Outcome(id = "each settled once", expect = ACCEPTABLE)
@State
public class SettleFromTwoThreads implements Race {
    private static final int PROMISES = 64;

    private static final class Letter {
        boolean written;
    }

    private final List<Deferred<Letter>> deferreds = new ArrayList<>();
    private final Lockstep lockstep = new Lockstep();

    /** Owned by the loop: what the first reaction to each promise saw. */
    private final List<Promise<Object>> seen = new ArrayList<>();

    public SettleFromTwoThreads() {
        Arena.onLoop(() -> {
            for (int i = 0; i < PROMISES; i++) {
                deferreds.add(Promise.withResolvers());
                seen.add(observe(deferreds.getLast()));
            }
            return true;
        });
    }

    private static Promise<Object> observe(Deferred<Letter> deferred) {
        return deferred.promise().<Object>then(letter -> letter.written).recover(error -> error);
    }

    @Actor
    @Override
    public void first() {
        for (int i = 0; i < PROMISES; i++) {
            Letter letter = new Letter();
            letter.written = true;
            lockstep.meet(i);
            deferreds.get(i).resolve(letter);
        }
    }

    @Actor
    @Override
    public void second() {
        Exception reason = new Exception();
        for (int i = 0; i < PROMISES; i++) {
            lockstep.meet(i);
            deferreds.get(i).reject(reason);
        }
    }

    @Override
    public String outcome() {
        return Arena.resultOf(Arena.LOOP.submit(() -> {
            for (int i = 0; i < PROMISES; i++) {
                Object then = await(seen.get(i));
                if (then.equals(false) || !then.equals(await(observe(deferreds.get(i))))) {
                    return "a promise changed, or its value was not published";
                }
            }
            return "each settled once";
        }));
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

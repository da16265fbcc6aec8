package dev.loomloop.stress.races;

import static dev.loomloop.api.Async.await;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.Callback;
import dev.loomloop.api.Promise;
import dev.loomloop.api.callbacks.Callbacks;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** An operation calls back as the loop aborts it. Either its value counts, or its cancel hook runs. */
@JCStressTest
@Outcome(id = "each finished or was cancelled", expect = ACCEPTABLE)
@State
public class CallbackAgainstCancel implements Race {
    private static final int OPERATIONS = 32;

    /** Owned by the loop, but for its callback. */
    private static final class Operation {
        final AbortController controller = new AbortController();
        Callback<String> callback = (_, _) -> {};
        boolean cancelled;
        final Promise<Boolean> finished = Callbacks.<String>fromCancellable(
                        done -> {
                            callback = done;
                            return () -> cancelled = true;
                        },
                        controller.signal())
                .then(_ -> true)
                .recover(_ -> false);
    }

    private final List<Operation> operations =
            Arena.onLoop(() -> Stream.generate(Operation::new).limit(OPERATIONS).toList());

    @Actor
    @Override
    public void first() {
        Exception reason = new Exception();
        Lockstep.againstBody(
                OPERATIONS,
                i -> operations.get(i).callback.done(null, "value"),
                i -> operations.get(i).controller.abort(reason));
    }

    @Override
    public String outcome() {
        return Arena.resultOf(Arena.LOOP.submit(
                () -> operations.stream().allMatch(each -> await(each.finished) != each.cancelled)
                        ? "each finished or was cancelled"
                        : "the cancel hook and the outcome disagree"));
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

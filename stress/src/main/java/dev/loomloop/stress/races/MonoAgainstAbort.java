package dev.loomloop.stress.races;

import static dev.loomloop.api.Async.withSignal;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.reactor.ReactorBridge;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;
import org.reactivestreams.Subscriber;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Operators;

/** A Mono gives its value as the body that awaits it is aborted. The value is returned or discarded, once. */
@JCStressTest
@Outcome(id = "returned, 0 discarded|aborted, 1 discarded", expect = ACCEPTABLE)
@State
public class MonoAgainstAbort implements Race {
    private final AbortController controller = new AbortController();
    private final CompletableFuture<Subscriber<? super Integer>> subscribed = new CompletableFuture<>();
    private final AtomicInteger discarded = new AtomicInteger();
    private final CompletableFuture<?> end = ReactorBridge.mono(Arena.LOOP, this::awaitValue)
            .doOnDiscard(Integer.class, _ -> discarded.incrementAndGet())
            .toFuture();
    private final Subscriber<? super Integer> subscriber = subscribed.join();

    private String awaitValue() {
        try {
            withSignal(controller.signal(), () -> ReactorBridge.awaitMono(Mono.<Integer>fromDirect(this::subscribe)));
            return "returned";
        } catch (AbortException e) {
            return "aborted";
        }
    }

    /** It ignores a cancel, so the value always reaches the library. {@code Mono.create} drops one that meets a cancel. */
    private void subscribe(Subscriber<? super Integer> reader) {
        reader.onSubscribe(Operators.emptySubscription());
        subscribed.complete(reader);
    }

    @Actor
    @Override
    public void first() {
        subscriber.onNext(1);
        subscriber.onComplete();
    }

    @Actor
    @Override
    public void second() {
        controller.abort();
    }

    @Override
    public String outcome() {
        return Arena.resultOf(end) + ", " + discarded + " discarded";
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

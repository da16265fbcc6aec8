package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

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
import org.reactivestreams.Subscription;
import reactor.core.publisher.BaseSubscriber;

/**
 * A subscriber asks for items one at a time, each just as the producer begins to wait for demand, and then cancels in
 * the same way, while another thread asks for one more. The producer misses no demand, never outruns it, always unwinds,
 * and each item that it emits is delivered or discarded, once.
 */
@JCStressTest
@Outcome(id = "unwound, each item once", expect = ACCEPTABLE)
@State
public class DemandAgainstCancel implements Race {
    private static final int REQUESTS = 10;

    private final Rally rally = new Rally();
    private final CompletableFuture<String> producer = new CompletableFuture<>();
    private final CompletableFuture<String> nearlyDone = new CompletableFuture<>();
    private final AtomicInteger emitted = new AtomicInteger();
    private final AtomicInteger delivered = new AtomicInteger();
    private final AtomicInteger discarded = new AtomicInteger();

    private final BaseSubscriber<Integer> subscriber = new BaseSubscriber<>() {
        @Override
        protected void hookOnSubscribe(Subscription subscription) {
            // Asks for nothing yet.
        }

        @Override
        protected void hookOnNext(Integer item) {
            delivered.incrementAndGet();
            rally.take();
        }
    };

    public DemandAgainstCancel() {
        ReactorBridge.flux(Arena.LOOP, Integer.class, out -> {
                    try {
                        while (true) {
                            out.emit(emitted.incrementAndGet());
                        }
                    } catch (RuntimeException e) {
                        producer.complete(e instanceof AbortException ? "unwound" : e.toString());
                        throw e;
                    }
                })
                .doOnDiscard(Integer.class, _ -> discarded.incrementAndGet())
                .subscribe(subscriber);
        Arena.onLoop(() -> "the producer waits for demand");
    }

    @Actor
    @Override
    public void first() {
        rally.play(REQUESTS - 1, () -> subscriber.request(1));
        nearlyDone.complete("nearly done");
        rally.play(1, () -> subscriber.request(1));
        subscriber.cancel();
    }

    @Actor
    @Override
    public void second() {
        nearlyDone.join();
        subscriber.request(1);
    }

    @Override
    public String outcome() {
        if (rally.isLost()) {
            return Rally.LOST;
        }
        String end = Arena.resultOf(producer);
        if (delivered.get() > REQUESTS + 1) {
            return "more items than demand";
        }
        return end + (delivered.get() + discarded.get() == emitted.get() ? ", each item once" : ", an item is lost");
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

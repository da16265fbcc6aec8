package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.reactor.ReactorBridge;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;
import org.reactivestreams.Subscription;
import reactor.core.publisher.BaseSubscriber;

/**
 * A subscriber asks for items one at a time and then another thread cancels. The producer misses no demand, never
 * outruns it, always unwinds, and each item that it emits is delivered or discarded, once.
 */
@JCStressTest
@Outcome(id = "unwound, each item once", expect = ACCEPTABLE)
@State
public class DemandAgainstCancel implements Race {
    private static final int BEFORE_CANCEL = 30;
    private static final int REQUESTS = BEFORE_CANCEL + 3;

    private final List<CompletableFuture<String>> arrivals =
            Stream.generate(CompletableFuture<String>::new).limit(BEFORE_CANCEL).toList();
    private final CompletableFuture<String> producer = new CompletableFuture<>();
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
            if (delivered.incrementAndGet() <= BEFORE_CANCEL) {
                arrivals.get(item - 1).complete("arrived");
            }
        }
    };

    public DemandAgainstCancel() {
        ReactorBridge.flux(Arena.LOOP, Integer.class, out -> {
                    try {
                        while (true) {
                            out.emit(emitted.incrementAndGet());
                        }
                    } finally {
                        producer.complete("unwound");
                    }
                })
                .doOnDiscard(Integer.class, _ -> discarded.incrementAndGet())
                .subscribe(subscriber);
        Arena.onLoop(() -> "the producer waits for demand");
    }

    @Actor
    @Override
    public void first() {
        for (int i = 0; i < REQUESTS; i++) {
            subscriber.request(1);
            if (i < BEFORE_CANCEL) {
                Arena.promptResultOf(arrivals.get(i));
                Arena.spin(i * 20L);
            }
        }
    }

    @Actor
    @Override
    public void second() {
        Arena.promptResultOf(arrivals.getLast());
        subscriber.cancel();
    }

    @Override
    public String outcome() {
        String end = Arena.resultOf(producer);
        if (delivered.get() < BEFORE_CANCEL || delivered.get() > REQUESTS) {
            return "the items do not match the demand";
        }
        return end + (delivered.get() + discarded.get() == emitted.get() ? ", each item once" : ", an item is lost");
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

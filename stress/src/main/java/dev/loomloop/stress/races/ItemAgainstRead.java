package dev.loomloop.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.reactor.ReactorBridge;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;
import reactor.core.publisher.Sinks;

/** A publisher sends an item, or completes, just as the body that reads it begins to wait. */
@JCStressTest
@Outcome(id = "woken", expect = ACCEPTABLE)
@State
public class ItemAgainstRead implements Race {
    private final Sinks.Many<String> sink = Sinks.many().unicast().onBackpressureBuffer();
    private final Rally rally = new Rally();
    private final CompletableFuture<String> reader = Arena.LOOP.submit(() -> {
        for (String _ : ReactorBridge.toStream(sink.asFlux())) {
            rally.take();
        }
        return Rally.WOKEN;
    });

    @Actor
    @Override
    public void first() {
        rally.play(() -> sink.tryEmitNext("item").orThrow());
        sink.tryEmitComplete().orThrow();
    }

    @Override
    public String outcome() {
        return rally.outcome(reader);
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}

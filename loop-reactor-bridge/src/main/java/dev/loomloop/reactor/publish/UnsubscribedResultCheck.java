package dev.loomloop.reactor.publish;

import dev.loomloop.api.spi.ResultCheck;
import dev.loomloop.reactor.schedule.BlockingGuard;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Refuses a Mono or Flux as a body's result: the body would succeed, and the work would never be done. */
public final class UnsubscribedResultCheck implements ResultCheck {
    /** For the service loader. */
    public UnsubscribedResultCheck() {}

    @Override
    public void check(Object result) {
        // The small interface first, so that a program which never meets a publisher never loads Reactor.
        if (!(result instanceof Publisher)) {
            return;
        }
        BlockingGuard.install();
        if (result instanceof Mono) {
            throw new IllegalArgumentException("A Mono cannot be the result of a body: nothing would subscribe to it."
                    + " Write awaitMono(mono), or hand it out inside another object.");
        }
        if (result instanceof Flux) {
            throw new IllegalArgumentException(
                    "A Flux cannot be the result of a body: nothing would subscribe to it."
                            + " Write awaitMono(flux.collectList()), read toStream(flux), or hand it out inside another object.");
        }
    }
}

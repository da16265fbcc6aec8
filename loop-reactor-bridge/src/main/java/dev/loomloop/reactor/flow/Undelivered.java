package dev.loomloop.reactor.flow;

import dev.loomloop.api.spi.Failures;
import reactor.core.Exceptions;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/** What becomes of a failure that nobody is left to receive. */
public final class Undelivered {
    private Undelivered() {}

    /** Gives it to {@code onErrorDropped}. An abort is no failure, but what went wrong while it unwound is. */
    public static void report(Throwable error, Context context) {
        for (Throwable failure : Failures.beyondAbort(Exceptions.unwrap(error))) {
            if (!Exceptions.isTraceback(failure)) {
                Operators.onErrorDropped(failure, context);
            }
        }
    }
}

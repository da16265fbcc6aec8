package dev.loomloop.reactor.flow;

import dev.loomloop.api.AbortException;
import reactor.core.Exceptions;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/** What becomes of a failure that nobody is left to receive. */
public final class Undelivered {
    private Undelivered() {}

    /** Gives it to {@code onErrorDropped}. An abort is no failure, but what went wrong while it unwound is. */
    public static void report(Throwable error, Context context) {
        if (Exceptions.unwrap(error) instanceof AbortException abort) {
            for (Throwable suppressed : abort.getSuppressed()) {
                if (!(suppressed instanceof AbortException) && !Exceptions.isTraceback(suppressed)) {
                    Operators.onErrorDropped(suppressed, context);
                }
            }
        } else {
            Operators.onErrorDropped(error, context);
        }
    }
}

package dev.loomloop.reactor.schedule;

import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;
import reactor.core.Scannable;

/**
 * Ends the subscriptions that wait for a timer which will never fire. A scheduler has no way to say that, but the tasks
 * of {@code Mono.delay}, {@code Flux.interval} and {@code delayElement} can name their subscribers, and most timed
 * operators are built on those.
 */
final class StrandedOperators {
    private StrandedOperators() {}

    /** Does nothing for any other task. */
    static void fail(@Nullable Runnable task, Throwable error) {
        if (task instanceof Subscription subscription
                && task instanceof Scannable operator
                && isOnlySource(operator)
                && operator.scanUnsafe(Scannable.Attr.ACTUAL) instanceof Subscriber<?> subscriber) {
            subscription.cancel();
            subscriber.onError(error);
        }
    }

    /** Otherwise the error could overlap a signal from upstream. */
    private static boolean isOnlySource(Scannable operator) {
        return !(operator instanceof Subscriber) || operator.stepName().equals("delayElement");
    }
}

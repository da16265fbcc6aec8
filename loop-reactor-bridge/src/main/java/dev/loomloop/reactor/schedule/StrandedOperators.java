package dev.loomloop.reactor.schedule;

import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.reactor.flow.WeakEndListener;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;
import reactor.core.Scannable;

/**
 * Ends the subscriptions that wait for a loop which has ended. A scheduler has no way to say that, but the tasks of
 * Reactor's operators lead to their subscribers. Most timed operators are built on {@code Mono.delay},
 * {@code Flux.interval} or {@code delayElement}.
 */
final class StrandedOperators {
    private static final String PUBLISH_ON = "reactor.core.publisher.FluxPublishOn$";
    private static final String DELAY_SEQUENCE = "reactor.core.publisher.FluxDelaySequence$";

    private StrandedOperators() {}

    /** For a timed task that will never run. Does nothing if it is not one of those operators'. */
    static void fail(@Nullable Runnable task, Throwable error) {
        if (task instanceof Scannable operator && isOnlySource(operator)) {
            signal(operator, error);
        } else if (task != null && task.getClass().getName().startsWith(DELAY_SEQUENCE)) {
            // This operator serializes its signals, so the error overlaps none.
            signal(capturedOperator(task), error);
        }
    }

    /**
     * For a worker's first task; null unless that is {@code publishOn}'s. With a silent source that operator has no task
     * when the loop ends. A request makes it schedule one, and it passes the rejection on by its own rules.
     */
    static @Nullable Registration watch(Engine engine, Runnable task) {
        return task.getClass().getName().startsWith(PUBLISH_ON) && task instanceof Subscription subscription
                ? new WeakEndListener<>(engine, subscription, idle -> idle.request(1))
                : null;
    }

    /** Otherwise the error could overlap a signal from upstream. */
    private static boolean isOnlySource(Scannable operator) {
        return !(operator instanceof Subscriber) || operator.stepName().equals("delayElement");
    }

    private static void signal(@Nullable Scannable operator, Throwable error) {
        if (operator instanceof Subscription subscription
                && operator.scanUnsafe(Scannable.Attr.ACTUAL) instanceof Subscriber<?> subscriber) {
            subscription.cancel();
            subscriber.onError(error);
        }
    }

    /** The operator that a lambda or an inner class holds. Reactor is an automatic module, and so is open. */
    private static @Nullable Scannable capturedOperator(Runnable task) {
        for (Field field : task.getClass().getDeclaredFields()) {
            if (Scannable.class.isAssignableFrom(field.getType()) && field.trySetAccessible()) {
                try {
                    return (Scannable) field.get(task);
                } catch (IllegalAccessException impossible) {
                    throw new IllegalStateException(impossible);
                }
            }
        }
        return null;
    }
}

package dev.loomloop.reactor.schedule;

import java.lang.reflect.Field;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;
import reactor.core.Scannable;

/**
 * The way from a task to the Reactor operator that scheduled it, and on to that one's subscriber. It depends on the
 * names of Reactor's classes; a task that is not recognised is left alone.
 */
final class OperatorTasks {
    private static final String PACKAGE = "reactor.core.publisher.";

    private OperatorTasks() {}

    /** Whether the name of the task's class, within Reactor's package, starts so. */
    static boolean isOf(String operator, Runnable task) {
        String name = task.getClass().getName();
        return name.startsWith(operator, PACKAGE.length()) && name.startsWith(PACKAGE);
    }

    static @Nullable Scannable capturedOperator(Runnable task) {
        return (Scannable) captured(task, Scannable.class::isAssignableFrom);
    }

    /** What a lambda or an inner class holds in a field of such a type. Reactor is an automatic module, and so is open. */
    static @Nullable Object captured(Runnable task, Predicate<Class<?>> type) {
        for (Field field : task.getClass().getDeclaredFields()) {
            if (type.test(field.getType()) && field.trySetAccessible()) {
                try {
                    return field.get(task);
                } catch (IllegalAccessException impossible) {
                    throw new IllegalStateException(impossible);
                }
            }
        }
        return null;
    }

    /** Cancels the operator, and gives the error to its subscriber. */
    static void fail(@Nullable Scannable operator, Throwable error) {
        if (operator instanceof Subscription subscription
                && operator.scanUnsafe(Scannable.Attr.ACTUAL) instanceof Subscriber<?> subscriber) {
            subscription.cancel();
            subscriber.onError(error);
        }
    }

    /** Cancels the operator's source and fails in its stead, so that the operator deals with what it holds. */
    static void failFromUpstream(@Nullable Scannable operator, Throwable error) {
        if (operator instanceof Subscriber<?> subscriber
                && operator.scanUnsafe(Scannable.Attr.PARENT) instanceof Subscription upstream) {
            upstream.cancel();
            subscriber.onError(error);
        }
    }
}

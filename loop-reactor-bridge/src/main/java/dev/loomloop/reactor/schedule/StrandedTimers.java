package dev.loomloop.reactor.schedule;

import static dev.loomloop.reactor.schedule.OperatorTasks.captured;
import static dev.loomloop.reactor.schedule.OperatorTasks.capturedOperator;
import static dev.loomloop.reactor.schedule.OperatorTasks.fail;
import static dev.loomloop.reactor.schedule.OperatorTasks.failFromUpstream;
import static dev.loomloop.reactor.schedule.OperatorTasks.isOf;

import org.reactivestreams.Subscriber;
import reactor.core.CoreSubscriber;
import reactor.core.Scannable;
import reactor.core.publisher.Operators;

/**
 * Releases the subscriptions that would wait for a timer which the loop will never run. A scheduler has no way to say
 * that it has ended, and a few operators do not pass a rejection on. Most timed operators are built on
 * {@code Mono.delay}, {@code Flux.interval} or {@code delayElement}.
 */
final class StrandedTimers {
    private StrandedTimers() {}

    /** For a task that was accepted. Does nothing if it is not an operator's. */
    static void onNeverDue(Runnable task, Throwable error) {
        if (isExpiry(task) || isOf("FluxBufferTimeout$", task)) {
            // These delays are upper limits. An early flush loses nothing, and the next timer is rejected.
            task.run();
        } else if (isOf("FluxWindowTimeout$InnerWindow", task)) {
            // With fair backpressure. An error from this thread could leave its source spinning on the ended window.
            fail(capturedOperator(task), error);
        } else if (isOf("FluxWindowTimeout$", task)) {
            failFromUpstream(capturedOperator(task), error);
        } else if (isOfDelaySequence(task)) {
            dropDelayedSignal(task);
            fail(capturedOperator(task), error);
        } else if (task instanceof Scannable operator && isOnlySource(operator)) {
            fail(operator, error);
        }
    }

    /**
     * For a task that was rejected. Returns true if its operator would have left its subscribers waiting, and has now
     * been dealt with.
     *
     * @param abandoned whether the operator has disposed of its worker, so that its subscriber wants no error
     */
    static boolean absorbsRejection(Runnable task, Throwable error, boolean abandoned) {
        if (isOfDelaySequence(task) && abandoned) {
            dropDelayedSignal(task);
        } else if (isOfDelaySequence(task) || isExpiry(task)) {
            // These throw the rejection at their source.
            onNeverDue(task, error);
        } else if (isOf("FluxBufferTimeout$BufferTimeoutWithBackpressure", task)) {
            // This one notes the rejection and never delivers it.
            failFromUpstream(capturedOperator(task), error);
        } else {
            return false;
        }
        return true;
    }

    /** It serializes what it sends, and so ignores all errors but one. */
    private static boolean isOfDelaySequence(Runnable task) {
        return isOf("FluxDelaySequence$", task);
    }

    /** Each task of {@code delaySequence} holds one signal. */
    private static void dropDelayedSignal(Runnable task) {
        if (capturedOperator(task) instanceof CoreSubscriber<?> subscriber) {
            Operators.onDiscard(captured(task, Object.class::equals), subscriber.currentContext());
            if (captured(task, Throwable.class::equals) instanceof Throwable delayed) {
                Operators.onErrorDropped(delayed, subscriber.currentContext());
            }
        }
    }

    /** The end of a cached value's life or of {@code refCount}'s grace, either of which would otherwise be for ever. */
    private static boolean isExpiry(Runnable task) {
        return isOf("MonoCacheTime", task) || isOf("FluxRefCountGrace$", task);
    }

    /** Otherwise the error could overlap a signal from upstream. */
    private static boolean isOnlySource(Scannable operator) {
        return !(operator instanceof Subscriber) || operator.stepName().equals("delayElement");
    }
}

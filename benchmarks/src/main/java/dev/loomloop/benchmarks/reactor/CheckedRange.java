package dev.loomloop.benchmarks.reactor;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Operators;

/**
 * The floor under {@code flux}: a thread that makes the checks which {@code emit} promises, each on a field of one object,
 * and never gives way. For one subscriber with unbounded demand. Plain fields belong to that thread.
 */
final class CheckedRange extends Flux<Integer> implements Subscription {
    private final int count;
    private final AtomicLong requested = new AtomicLong();
    private volatile boolean cancelled;

    private @Nullable Thread producer;
    private long demand;
    private boolean delivering;

    CheckedRange(int count) {
        this.count = count;
    }

    @Override
    public void subscribe(CoreSubscriber<? super Integer> subscriber) {
        subscriber.onSubscribe(this);
        Thread.startVirtualThread(() -> {
            producer = Thread.currentThread();
            demand = requested.get();
            int next = 0;
            while (next < count && emit(subscriber, next)) {
                next++;
            }
            subscriber.onComplete();
        });
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean emit(CoreSubscriber<? super Integer> subscriber, Integer item) {
        Thread caller = Thread.currentThread();
        if (caller != producer || caller.isInterrupted() || cancelled || delivering || demand-- == 0) {
            return false;
        }
        delivering = true;
        subscriber.onNext(item);
        delivering = false;
        return true;
    }

    @Override
    public void request(long more) {
        requested.accumulateAndGet(more, Operators::addCap);
    }

    @Override
    public void cancel() {
        cancelled = true;
    }
}

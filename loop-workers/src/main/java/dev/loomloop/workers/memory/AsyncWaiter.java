package dev.loomloop.workers.memory;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Async;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Engine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A promise of {@code Atomics.waitAsync}. Owned by its loop; any thread may wake it. */
final class AsyncWaiter implements WaitLists.Waiter {
    private final Engine engine = Engine.current();
    private final Deferred<WaitResult> result = Promise.withResolvers();
    private final List<Registration> toRelease = new ArrayList<>(3);

    static Promise<WaitResult> start(TypedArray array, int index, long expected, Duration timeout, AbortSignal signal) {
        requireNonNull(timeout, "timeout");
        WaitLists lists = WaitLists.of(array);
        long offset = array.offsetOf(index);
        Throwable reason = requireNonNull(signal, "signal").reason();
        if (reason != null) {
            return Promise.reject(new AbortException(reason));
        }
        if (!timeout.isPositive()) {
            return Promise.resolve(Cells.load(array, index) == expected ? WaitResult.TIMED_OUT : WaitResult.NOT_EQUAL);
        }
        AsyncWaiter waiter = new AsyncWaiter();
        if (!lists.add(array, index, expected, waiter)) {
            return Promise.resolve(WaitResult.NOT_EQUAL);
        }
        waiter.watch(lists, offset, timeout, signal);
        return waiter.result.promise();
    }

    private void watch(WaitLists lists, long offset, Duration timeout, AbortSignal signal) {
        toRelease.add(engine.onEnd(_ -> lists.remove(offset, this)));
        toRelease.add(signal.onAbort(reason -> {
            if (lists.remove(offset, this)) {
                release().reject(new AbortException(reason));
            }
        }));
        if (timeout.compareTo(Atomics.FOREVER) < 0) {
            toRelease.add(
                    Async.setTimeout(() -> timeOut(lists, offset), timeout).unref()::cancel);
        }
    }

    private void timeOut(WaitLists lists, long offset) {
        if (lists.remove(offset, this)) {
            release().resolve(WaitResult.TIMED_OUT);
        }
    }

    @Override
    public boolean wake() {
        return engine.post(() -> release().resolve(WaitResult.OK));
    }

    private Deferred<WaitResult> release() {
        toRelease.forEach(Registration::close);
        return result;
    }
}

package dev.loomloop.fs.stream;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Async;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.fs.job.Job;
import dev.loomloop.fs.job.Lane;
import dev.loomloop.fs.job.Lease;
import dev.loomloop.fs.pool.Pool;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A stream whose source runs on the pool, one batch ahead of the reader. It opens nothing before the first read, so one
 * that is never read holds nothing. Owned by its loop.
 */
public final class PooledStream<T> extends AsyncStream<T> {
    /** An error comes after the items that were read before it. */
    private record Batch<T>(
            List<T> items, boolean last, @Nullable Throwable error, Duration pause) {}

    private final Path path;
    private final Source<T> source;
    private final AbortSignal signal;

    /** Abandons the work in flight, when the stream is released or its signal aborts. */
    private final AbortController stop = new AbortController();

    /** Empty until the first read. */
    private final List<Registration> listeners = new ArrayList<>();

    private Batch<T> batch = new Batch<>(List.of(), false, null, Duration.ZERO);
    private int taken;

    /** The batches that have been asked for, oldest first. */
    private final Queue<Promise<Batch<T>>> ahead = new ArrayDeque<>(2);

    private final Lane lane = new Lane();

    /** Owned by the lane: the source has given its last batch. */
    private boolean exhausted;

    /** The source closed itself after its last batch. */
    private boolean drained;

    public PooledStream(Path path, Source<T> source, AbortSignal signal) {
        this.path = requireNonNull(path, "path");
        this.source = source;
        this.signal = requireNonNull(signal, "signal");
    }

    @Override
    protected boolean pull() {
        signal.throwIfAborted();
        while (taken == batch.items().size()) {
            if (batch.error() != null) {
                // Awaited, so that its trace shows the reader.
                Async.await(Promise.reject(batch.error()));
            }
            if (batch.last()) {
                return false;
            }
            advanceBatch();
        }
        return item(batch.items().get(taken++));
    }

    private void advanceBatch() {
        if (ahead.isEmpty()) {
            ahead.add(begin());
        } else if (batch.pause().isZero()) {
            // Asked for before the wait, so that the runner does not stand idle while the loop wakes up.
            ahead.add(orEnd(fetch().start()));
        }
        batch = Async.await(ahead.remove());
        taken = 0;
        signal.throwIfAborted();
        if (!batch.last() && ahead.isEmpty()) {
            ahead.add(orEnd(
                    batch.pause().isZero()
                            ? fetch().start()
                            : Async.delay(batch.pause(), stop.signal()).thenCompose(_ -> fetch().start())));
        }
    }

    private Promise<Batch<T>> begin() {
        Pool pool = Pool.shared();
        listeners.add(Engine.current().onEnd(_ -> pool.execute(source::close)));
        if (signal != Job.NO_SIGNAL) {
            listeners.add(signal.onAbort(reason -> {
                stop.abort(reason);
                pool.execute(source::close);
            }));
        }
        return orEnd(fetch().looksAt(path).start());
    }

    /** A fetch is rejected only by {@link #stop}. */
    private Promise<Batch<T>> orEnd(Promise<Batch<T>> fetch) {
        return fetch.recover(_ -> new Batch<>(List.of(), true, null, Duration.ZERO))
                .then(next -> {
                    drained = next.last() && !stop.signal().isAborted();
                    return next;
                });
    }

    private Job<Batch<T>> fetch() {
        return Job.followUp("fs.stream", stop.signal(), this::fill).in(lane);
    }

    private Batch<T> fill() {
        List<T> items = new ArrayList<>();
        Throwable error = null;
        try {
            if (!exhausted && source.fill(items)) {
                return new Batch<>(items, false, null, source.pause());
            }
        } catch (Throwable thrown) {
            error = thrown;
        }
        exhausted = true;
        source.close();
        return new Batch<>(items, true, error, Duration.ZERO);
    }

    @Override
    protected void release() {
        listeners.forEach(Registration::close);
        if (listeners.isEmpty() || drained) {
            return;
        }
        stop.abort();
        Lease.awaitIfInBody(Job.closing(source::close).start());
    }
}

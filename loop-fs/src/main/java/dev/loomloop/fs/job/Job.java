package dev.loomloop.fs.job;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Action;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Request;
import dev.loomloop.api.spi.Results;
import dev.loomloop.fs.pool.Pool;
import dev.loomloop.fs.pool.Task;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One trip to the pool, whose promise settles in poll. The loop describes and starts it, a runner performs it, and the
 * loop settles it; each hand-over goes through a queue, which orders the plain fields.
 *
 * <p>An abort never interrupts. A job that has not begun is skipped, and one that only looks is abandoned. Any other
 * runs until it next checks the signal, so that its promise tells the truth about what was done.
 */
public final class Job<T extends @Nullable Object> implements Task, Action {
    /** The signal of an operation that was given none. */
    public static final AbortSignal NO_SIGNAL = AbortSignal.never();

    private final Engine engine = Engine.current();
    private final Backlog backlog = Backlog.of(engine);
    private final Pool pool = Pool.shared();
    private final Deferred<T> deferred = Promise.withResolvers();
    private final String name;
    private final AbortSignal signal;
    private final Callable<T> work;

    /** Written by the runner before it looks at the signal, and read by the loop after an abort. */
    private volatile boolean begun;

    private @Nullable Turns turns;
    private @Nullable Consumer<T> discard;
    private @Nullable Consumer<T> setAside;

    /** Aborts with the body that asked for something which must be closed. */
    private AbortSignal caller = NO_SIGNAL;

    private boolean abandonable = true;
    private boolean changing;

    private @Nullable Request request;
    private @Nullable Registration abortListener;
    private boolean awaitedAtShutdown;
    private boolean abandoned;

    private @Nullable T value;
    private @Nullable Throwable error;

    private Job(String name, AbortSignal signal, Callable<T> work) {
        this.name = name;
        this.signal = requireNonNull(signal, "signal");
        this.work = work;
    }

    /**
     * A job of the current loop. The name is what a dump calls it.
     *
     * @throws java.util.concurrent.RejectedExecutionException if the loop has too many in flight
     */
    public static <T extends @Nullable Object> Job<T> of(String name, AbortSignal signal, Callable<T> work) {
        Job<T> job = new Job<>(name, signal, work);
        job.backlog.checkRoom(name, job.pool.maxPending());
        return job;
    }

    /** A job with no result. */
    public static Job<@Nullable Void> ofVoid(String name, AbortSignal signal, Action work) {
        return Job.<@Nullable Void>of(name, signal, Results.returningNull(work));
    }

    /** A job that is never refused, since it carries on accepted work. Its stream or sink bounds their number. */
    public static <T extends @Nullable Object> Job<T> followUp(String name, AbortSignal signal, Callable<T> work) {
        return new Job<>(name, signal, work);
    }

    /** A job that frees a descriptor, and is never refused. */
    public static Job<@Nullable Void> closing(Action work) {
        return Job.<@Nullable Void>followUp("fs.close", NO_SIGNAL, Results.returningNull(work));
    }

    /** It runs after the changes to the path that this loop has issued. */
    public Job<T> looksAt(Path path) {
        Backlog.Place place = backlog.toLook(requireNonNull(path, "path"));
        if (place != null) {
            turns().add(place, true);
        }
        return this;
    }

    /** It runs after the changes to the path that this loop has issued, and before what the loop does to it later. */
    public Job<T> changes(Path path) {
        turns().add(backlog.toChange(requireNonNull(path, "path")), true);
        return changing();
    }

    /** As {@link #changes}, and it keeps its turn even on a FIFO or a device. */
    public Job<T> writes(Path path) {
        turns().add(backlog.toChange(requireNonNull(path, "path")), false);
        return changing();
    }

    /** It takes its turn in the lane. */
    public Job<T> in(Lane lane) {
        turns().add(lane);
        return this;
    }

    /** Once begun, it is never abandoned. */
    Job<T> seenThrough() {
        abandonable = false;
        return this;
    }

    /** It changes something, so the JVM's shutdown waits for it. */
    public Job<T> changing() {
        changing = true;
        return seenThrough();
    }

    /** Releases the result of an abandoned job, on any thread. It must not block. */
    public Job<T> onDiscard(Consumer<T> release) {
        discard = release;
        return this;
    }

    /**
     * For a result that must be closed, and that nobody is likely to take: the body that asked for it has been aborted,
     * or all who waited have left. Others may hold the promise, so it is still fulfilled. But first the action, on the
     * loop, frees what the result's first use can get back.
     */
    public Job<T> ifUnwanted(Consumer<T> action) {
        setAside = action;
        AsyncBody body = AsyncBody.currentOrNull();
        // A caller that passed its own signal has provided for the abort, and still takes the result.
        if (body != null && !body.signal().equals(signal)) {
            caller = body.signal();
        }
        return this;
    }

    private Turns turns() {
        if (turns == null) {
            turns = new Turns(pool, this);
        }
        return turns;
    }

    public Promise<T> start() {
        request = engine.request(name);
        backlog.add();
        if (signal != NO_SIGNAL) {
            abortListener = signal.onAbort(this::abort);
        }
        awaitedAtShutdown = changing && IssuedWrites.issue();
        if (turns == null) {
            pool.submit(this);
        } else {
            turns.begin(request);
        }
        return deferred.promise();
    }

    private void abort(Throwable reason) {
        if (!begun || abandonable) {
            abandoned = true;
            requireNonNull(request).cancel();
            deferred.reject(new AbortException(reason));
        }
    }

    @Override
    public void perform() {
        try {
            if (signal != NO_SIGNAL) {
                // Either this sees the abort, or the abort sees that the job has begun.
                begun = true;
                signal.throwIfAborted();
            }
            value = work.call();
        } catch (Throwable thrown) {
            error = thrown;
        }
    }

    @Override
    public void deliver() {
        // Posted before the next in the lane may start, so that promises settle in call order.
        boolean accepted = requireNonNull(request).complete(this);
        if (turns != null) {
            turns.end();
        }
        if (!accepted) {
            discardValue();
            if (changing && error != null && !Failures.isPlainAbort(error)) {
                engine.warn("A file operation failed after its loop had ended", error);
            }
        }
        if (awaitedAtShutdown) {
            IssuedWrites.finish();
        }
    }

    /** Settles the promise, on the loop. */
    @Override
    @SuppressWarnings("NullAway") // Null only if T admits it.
    public void run() {
        backlog.remove();
        if (turns != null) {
            turns.vacate();
        }
        if (abortListener != null) {
            abortListener.close();
        }
        if (abandoned) {
            discardValue();
        } else if (error == null) {
            if (setAside != null && (caller.isAborted() || deferred.isAbandoned())) {
                setAside.accept(value);
            }
            deferred.resolve(value);
        } else {
            deferred.reject(error);
        }
    }

    private void discardValue() {
        if (discard != null && value != null) {
            discard.accept(value);
        }
    }
}

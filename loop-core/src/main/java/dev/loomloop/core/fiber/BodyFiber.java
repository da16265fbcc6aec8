package dev.loomloop.core.fiber;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Action;
import dev.loomloop.api.Callback;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.AbortRegion;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Context;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Results;
import dev.loomloop.api.spi.Wait;
import dev.loomloop.core.inspect.Inspector;
import dev.loomloop.core.log.Mdc;
import dev.loomloop.core.util.Bag;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** An async body on its own thread. Owned by the loop. */
@SuppressWarnings("ReferenceEquality")
public final class BodyFiber<T extends @Nullable Object> extends LoopFiber implements AsyncBody, Bag.Member {
    /** An aborted body pauses at every so many throws, each time a millisecond longer, up to the maximum. */
    private static final int THROWS_PER_PAUSE = 16;

    private static final int MAX_PAUSE_MILLIS = 100;

    private final Fibers fibers;
    private final Callback<T> outcome;

    /** Null once it has ended, from when its thread counts as running a plain callback. */
    private @Nullable Callable<T> code;

    private @Nullable Map<String, String> mdc = Mdc.copy();

    /** Who gets the loop back at the first wait. Null afterwards, when the body only ever runs as a microtask. */
    @Nullable
    LoopFiber starter;

    /** The innermost region. Null until one is needed. */
    @Nullable
    Region region;

    /** Tells of an interrupt. */
    @Nullable
    InterruptBell bell;

    Inspector.@Nullable BodyNotes notes;

    /** Aborted by the end of the loop. */
    boolean closed;

    boolean bornClosed;
    boolean mayReturnPromise;

    private @Nullable Wait wait;
    private @Nullable ExitActions exitActions;
    private int abortThrows;
    private int slot;

    BodyFiber(Fibers fibers, Engine engine, @Nullable Context context, Callable<T> code, Callback<T> outcome) {
        super(engine, context);
        this.fibers = fibers;
        this.code = code;
        this.outcome = outcome;
    }

    @Override
    public void start() {
        fibers.start(this, requireNonNull(code));
    }

    @Override
    public void run() {
        if (!fibers.handoff().begin(this)) {
            return;
        }
        T value = null;
        Throwable error = null;
        try {
            fibers.noteIn(this);
            if (mdc != null) {
                Mdc.set(mdc);
                mdc = null;
            }
            T result = requireNonNull(code).call();
            value = mayReturnPromise && result instanceof Promise ? result : Results.check(result);
        } catch (Throwable thrown) {
            error = thrown;
        }
        try {
            if (error != null) {
                engine().noteFailure(error);
            }
            error = runExitActions(error);
            code = null;
            fibers.remove(this);
            outcome.done(error, value);
        } catch (Throwable thrown) {
            reportOrBreakDown(thrown);
        } finally {
            fibers.finish(this);
        }
    }

    private void reportOrBreakDown(Throwable error) {
        try {
            engine().uncaught(error);
        } catch (Throwable failed) {
            fibers.breakDown(failed);
        }
    }

    @Override
    public void giveWay() {
        fibers.giveWay(this);
    }

    @Override
    public void runIfNext(Action microtask) {
        fibers.runIfNext(this, microtask);
    }

    @Override
    public void suspend(Wait next) {
        wait = next;
        boolean resumed = false;
        try {
            if (!isAborted()) {
                fibers.suspend(this);
                resumed = true;
            }
        } finally {
            wait = null;
            if (!resumed) {
                next.cancel();
            }
        }
        if (next.isWithdrawn()) {
            checkAbort();
        }
    }

    @Override
    public void resume(Wait granted) {
        if (wait == granted) {
            fibers.queueResume(this);
        }
    }

    @Override
    public void sleep(long millis) {
        new Sleep(this, millis).await();
    }

    @Override
    public void checkAbort() {
        if (thread.isInterrupted()) {
            Thread.interrupted();
            abort(new InterruptedException("The body's thread was interrupted"));
        }
        if (region != null && region.reason != null) {
            throw abortException(region.reason);
        }
    }

    private AbortException abortException(Throwable reason) {
        if (bornClosed && starter != null) {
            // Lets the starter add its callbacks first, so that they are dropped: see Fibers.runningBodyIsSilenced.
            giveWay();
        }
        if (++abortThrows % THROWS_PER_PAUSE == 0) {
            try (var _ = enter(true)) {
                sleep(Math.min(abortThrows / THROWS_PER_PAUSE, MAX_PAUSE_MILLIS));
            }
        }
        return new AbortException(reason);
    }

    private boolean isAborted() {
        return region != null && region.reason != null;
    }

    /** While the loop is closing: whether it is in a shielded block, or was started from one. */
    boolean isCleaningUp() {
        return !closed || (region != null && region.withinShield);
    }

    void close(Throwable reason) {
        closed = true;
        abort(reason);
    }

    @Override
    public void abort(Throwable reason) {
        if (code != null) {
            innermost().outermost().abort(requireNonNull(reason, "reason"));
        }
    }

    /** Some region has been aborted: ends the wait if that reaches it. */
    void onRegionAborted() {
        if (wait != null && isAborted() && wait.cancel()) {
            fibers.queueResume(this);
        }
    }

    /** A body that has left its aborted region is not the kind that retries for ever. */
    void onRegionClosed(Region closed) {
        if (closed.reason != null && !isAborted()) {
            abortThrows = 0;
        }
    }

    /** Called on the interrupting thread. */
    void onInterrupt() {
        engine().post(() -> {
            // In this order, because a parked thread sets the one before it clears the other.
            if (wait != null && (thread.isInterrupted() || interruptDeferred)) {
                abort(new InterruptedException("The body's thread was interrupted"));
            }
        });
    }

    @Override
    public AbortSignal signal() {
        return innermost().signal();
    }

    @Override
    public AbortRegion enter(boolean shield) {
        region = new Region(this, innermost(), shield);
        return region;
    }

    private Region innermost() {
        if (region == null) {
            region = new Region(this, null, false);
        }
        return region;
    }

    Fibers fibers() {
        return fibers;
    }

    @Override
    public Registration atExit(Action action) {
        if (exitActions == null) {
            exitActions = new ExitActions();
        }
        return exitActions.add(action);
    }

    @Override
    @SuppressWarnings("NullAway") // Null only if R admits it.
    public <R extends @Nullable Object> R nested(Callable<R> block) {
        ExitActions outer = exitActions;
        exitActions = null;
        R value = null;
        Throwable error = null;
        try {
            value = block.call();
        } catch (Throwable thrown) {
            error = thrown;
        }
        error = runExitActions(error);
        exitActions = outer;
        if (error != null) {
            throw Failures.rethrow(error);
        }
        return value;
    }

    private @Nullable Throwable runExitActions(@Nullable Throwable error) {
        return exitActions == null ? error : exitActions.run(this, error);
    }

    @Override
    public Callback<?> outcome() {
        return outcome;
    }

    /** What it is suspended in, or null if it is running or about to. From another thread it is approximate. */
    public @Nullable Wait waitingFor() {
        return wait;
    }

    @Override
    protected @Nullable AsyncBody asBody() {
        return code == null ? null : this;
    }

    @Override
    public int slot() {
        return slot;
    }

    @Override
    public void slot(int slot) {
        this.slot = slot;
    }
}

package dev.loomloop.core.engine;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Action;
import dev.loomloop.api.Callback;
import dev.loomloop.api.Phase;
import dev.loomloop.api.Registration;
import dev.loomloop.api.Settled;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.core.StalledLoopException;
import dev.loomloop.core.fiber.BodyReport;
import dev.loomloop.core.log.Log;
import dev.loomloop.core.util.Threads;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A loop's life: main, the turns, and the end. Owned by the loop, except for what is marked as safe from any thread.
 *
 * <p>Every end takes the same steps, whether it comes from {@code close}, a failure, or running out of work: refuse
 * outside work, abort the bodies, turn until they and the operations in flight are done or the grace period is, seal
 * the inbox, run the exit hooks, and tell whoever still waits.
 */
public final class Lifecycle {
    /** How much longer than the grace period another thread waits before it takes the loop to be stuck. */
    private static final long STUCK_MARGIN_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long MEMORY_RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final LoopEngine engine;
    private final Settings settings;
    private final AbortController closing = new AbortController();
    private final EndListeners endListeners = new EndListeners();

    /** Opens when outside work is refused, on any thread. */
    private final CountDownLatch closeRequested = new CountDownLatch(1);

    /** Opens when the loop has ended or has been given up. */
    private final CountDownLatch ended = new CountDownLatch(1);

    // Set before the launch.
    private @Nullable Program<?> program;
    private @Nullable Thread keeper;

    private volatile boolean givenUp;

    /** Written before the latches open. */
    private volatile @Nullable Throwable breakdown;

    private boolean ending;
    private long graceEndNanos;

    Lifecycle(LoopEngine engine, Settings settings) {
        this.engine = engine;
        this.settings = settings;
    }

    /** Starts a loop that lives until closed. */
    public void start() {
        engine.fibers.warnAt(settings.waitingBodyWarning);
        begin(!settings.daemon);
    }

    /** Starts a loop that ends by itself. */
    public <T extends @Nullable Object> void launch(Callable<T> main, Callback<T> result) {
        program = new Program<>(engine.carry(main), result);
        begin(!settings.daemon);
    }

    /** Starts a loop that ends by itself, and waits for that. */
    public <T extends @Nullable Object> T run(Callable<T> main) {
        CompletableFuture<Settled<T>> outcome = new CompletableFuture<>();
        program = new Program<T>(engine.carry(main), (error, value) -> outcome.complete(settled(error, value)));
        begin(false);
        try {
            closeRequested.await();
        } catch (InterruptedException e) {
            requestClose();
            Thread.currentThread().interrupt();
        }
        awaitEnd();
        Throwable fatal = breakdown;
        if (fatal != null && !outcome.isDone()) {
            throw Failures.rethrow(fatal);
        }
        return switch (outcome.join()) {
            case Settled.Fulfilled<T> fulfilled -> fulfilled.value();
            case Settled.Rejected<T> rejected -> throw Failures.rethrow(rejected.reason());
        };
    }

    @SuppressWarnings("NullAway") // Null only if T admits it.
    private static <T extends @Nullable Object> Settled<T> settled(@Nullable Throwable error, @Nullable T value) {
        return error == null ? new Settled.Fulfilled<>(value) : new Settled.Rejected<>(error);
    }

    private void begin(boolean keepJvmAlive) {
        if (keepJvmAlive) {
            // Virtual threads cannot keep a JVM alive, and a carrier that is stuck must not.
            keeper = Thread.ofPlatform()
                    .name(engine.name().concat("-keeper"))
                    .daemon(false)
                    .inheritInheritableThreadLocals(false)
                    .start(() -> Threads.await(ended, Long.MAX_VALUE));
        }
        try {
            engine.open();
        } catch (RuntimeException | Error error) {
            end(error);
            throw error;
        }
    }

    /** All that the loop's own thread does. */
    void live() {
        try {
            runProgram();
            unwind();
            runExitHooks();
        } catch (Throwable error) {
            // Not a callback's error, which is caught where it runs, but the engine's own lack of memory.
            breakDown(error);
            engine.inbox.seal();
        } finally {
            end(new AbortException(engine.name().concat(" has ended")));
        }
    }

    private void runProgram() {
        Turns turns = engine.turns;
        settings.beforeExitHooks.forEach(engine.handles.beforeExit::add);
        settings.exitHooks.forEach(engine.handles.exit::add);
        Program<?> started = program;
        if (started != null) {
            turns.enter(Phase.MAIN);
            engine.dispatcher.invoke(() -> startMain(started));
            engine.dispatcher.drain();
        }
        while (!ending) {
            turns.runWhileAlive();
            if (!ending) {
                turns.run(Phase.BEFORE_EXIT, engine.handles.beforeExit);
                engine.dispatcher.drain();
            }
            if (!ending && !isAlive()) {
                ranOutOfWork(requireNonNull(started));
            }
        }
    }

    private <T extends @Nullable Object> void startMain(Program<T> started) {
        engine.fibers
                .newEntryBody(started.main, (error, value) -> {
                    started.onMainEnd(value);
                    // The abort that an earlier failure caused says nothing new.
                    if (error != null && !(started.hasFailed() && engine.fibers.isOwnAbort(error))) {
                        failOrLog(error, "main failed");
                    }
                })
                .start();
    }

    private void ranOutOfWork(Program<?> started) {
        if (!started.mainEnded()) {
            started.addFailure(new StalledLoopException(BodyReport.of(engine.fibers.bodies())));
        }
        engine.turns.enter(Phase.EXIT);
        engine.dispatcher.unwinding = true;
        beginEnd();
        engine.dispatcher.drain();
    }

    /** An error that nothing handled: it ends {@code run}, and a started loop logs it. */
    void failOrLog(Throwable error, String kind) {
        report(error, kind);
        if (program != null) {
            engine.dispatcher.failed = true;
            engine.dispatcher.unwinding = true;
            beginEnd();
        }
    }

    private void report(Throwable error, String kind) {
        if (engine.steps != null) {
            engine.steps.fail(error);
        } else if (program == null || !program.addFailure(error)) {
            Log.error(kind + " on " + engine.name(), error);
        }
    }

    private void beginEnd() {
        if (ending) {
            return;
        }
        ending = true;
        graceEndNanos = System.nanoTime() + settings.graceNanos;
        closeRequested.countDown();
        AbortException reason = new AbortException(engine.name().concat(" is closing"));
        engine.fibers.abortAll(reason);
        closing.abort(reason);
    }

    private void unwind() {
        do {
            engine.turns.runWhileAlive();
        } while (graceLeftNanos() > 0 && !engine.inbox.sealIfEmpty());
        for (Action accepted : engine.inbox.seal()) {
            engine.dispatcher.invoke(accepted);
            engine.dispatcher.drain();
        }
        if (hasUnfinishedWork()) {
            Log.warn(engine.name() + " ended with work unfinished after its grace period.\n" + leftovers(), null);
        }
        int dropped = engine.handles.timers.refed() + engine.handles.immediates.refed();
        if (dropped > 0 && program == null) {
            Log.info(engine.name() + " was closed with " + dropped + " timers or immediates that will not run");
        }
    }

    private String leftovers() {
        return "Operations in flight: " + engine.handles.requests.census(false) + "\n"
                + BodyReport.of(engine.fibers.bodies());
    }

    private void runExitHooks() {
        engine.turns.enter(Phase.EXIT);
        engine.handles.exit.run(engine.dispatcher);
        if (program == null || !program.hasFailed()) {
            engine.dispatcher.runMicrotasks();
        }
        engine.dispatcher.report(engine.dispatcher.rejectionChecks);
        if (engine.inspector != null) {
            engine.inspector.onLoopEnd();
        }
    }

    private void end(Throwable forWaiters) {
        try {
            endListeners.tellAll(forWaiters);
            engine.releaseResources();
        } finally {
            deliver(forWaiters);
        }
    }

    private void deliver(Throwable ifUnfinished) {
        try {
            if (program != null) {
                program.deliver(ifUnfinished);
            }
        } finally {
            ended.countDown();
        }
    }

    /** Whether the loop has a reason to turn again. */
    boolean isAlive() {
        if (ending) {
            return (hasUnfinishedWork() || !engine.inbox.isEmpty()) && graceLeftNanos() > 0;
        }
        return program == null || engine.handles.keepLoopAlive() || !engine.inbox.isEmpty();
    }

    /** Whether bodies are cleaning up, which may need the loop as an executor. */
    boolean isUnwindingBodies() {
        return ending && engine.fibers.bodyCount() > 0;
    }

    private boolean hasUnfinishedWork() {
        return engine.fibers.bodyCount() > 0
                || engine.handles.requests.active() > 0
                || engine.handles.close.active() > 0;
    }

    long graceLeftNanos() {
        return ending ? graceEndNanos - System.nanoTime() : Long.MAX_VALUE;
    }

    /** Safe from any thread. */
    AbortSignal closing() {
        return closing.signal();
    }

    /** Safe from any thread. */
    Registration onEnd(Consumer<Throwable> listener) {
        return endListeners.add(listener);
    }

    /** Safe from any thread. */
    public boolean refusesWork() {
        return closeRequested.getCount() == 0;
    }

    /** Ends the loop once it has run the work accepted so far. Safe from any thread. */
    public void requestClose() {
        closeRequested.countDown();
        engine.post(this::beginEnd);
        if (engine.steps != null) {
            engine.steps.release();
        }
    }

    /** Safe from any thread. */
    boolean hasEnded() {
        return ended.getCount() == 0 && !givenUp;
    }

    /** Waits for a loop that is ending, and gives it up if it is stuck. For any thread but the loop's own. */
    public void awaitEnd() {
        long taken = engine.inbox.taken();
        while (!Threads.await(ended, settings.graceNanos + STUCK_MARGIN_NANOS)) {
            long takenBefore = taken;
            taken = engine.inbox.taken();
            if (taken == takenBefore) {
                IllegalStateException stuck = new IllegalStateException(engine.name()
                        + " did not end within its grace period: this code does not give way.\n" + leftovers());
                stuck.setStackTrace(engine.runningThread().getStackTrace());
                giveUp(stuck);
            }
        }
        if (!givenUp) {
            engine.fibers.handoff().join();
        }
        if (keeper != null) {
            Threads.join(keeper, Duration.ofNanos(STUCK_MARGIN_NANOS));
        }
    }

    /**
     * Releases all who wait for a loop that is stuck, with the given error. If it ever moves again, it closes in the
     * usual way. Safe from any thread.
     */
    public void giveUp(Throwable error) {
        giveUp(error, "Stuck");
    }

    /** {@link #giveUp} on a full heap: {@code run} and {@code close} return at once, and futures fail when they can. */
    void breakDown(Throwable error) {
        breakdown = error;
        givenUp = true;
        closeRequested.countDown();
        while (true) {
            try {
                giveUp(error, "The engine failed");
                return;
            } catch (OutOfMemoryError stillFull) {
                ended.countDown();
                LockSupport.parkNanos(MEMORY_RETRY_NANOS);
            }
        }
    }

    private void giveUp(Throwable error, String kind) {
        givenUp = true;
        report(error, kind);
        requestClose();
        endListeners.tellAll(error);
        deliver(error);
    }
}

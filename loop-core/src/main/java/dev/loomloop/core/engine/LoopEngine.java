package dev.loomloop.core.engine;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Action;
import dev.loomloop.api.Callback;
import dev.loomloop.api.Handle;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Phase;
import dev.loomloop.api.Registration;
import dev.loomloop.api.TimerHandle;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Context;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Fiber;
import dev.loomloop.api.spi.Request;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.fiber.Fibers;
import dev.loomloop.core.fiber.Handoff;
import dev.loomloop.core.fiber.Mode;
import dev.loomloop.core.inspect.Inspector;
import dev.loomloop.core.inspect.Origin;
import dev.loomloop.core.log.Log;
import dev.loomloop.core.offload.ComputePool;
import dev.loomloop.core.offload.OffloadPool;
import dev.loomloop.core.timer.BrowserTimers;
import dev.loomloop.core.timer.Timers;
import dev.loomloop.core.timer.VirtualTime;
import dev.loomloop.core.util.ChunkQueue;
import dev.loomloop.core.watchdog.Watch;
import dev.loomloop.core.watchdog.Watchdog;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Puts the parts of a loop together, and gives the other modules their contract. Owned by the loop. */
public final class LoopEngine extends Engine {
    private static final AtomicInteger NUMBER = new AtomicInteger();

    private final EventLoop loop;
    private final String name;
    private final Settings settings;
    private final Handoff handoff;
    private final ErrorPolicy errors;
    private final Lifecycle lifecycle;
    private final Contexts contexts;
    private final Predicate<Action> toInbox;
    private final boolean browser;

    /** Lets the commonest call on the hot paths answer without following a chain of references. */
    private final boolean bindsOnlyContext;

    // The dispatcher's and the handles' own, held here too for the same reason.
    private final ChunkQueue<Action> ticks;
    private final ChunkQueue<Object> microtasks;
    private final Timers timers;

    final Fibers fibers;
    final Inbox inbox;
    final Handles handles;
    final Dispatcher dispatcher;
    final Turns turns;

    // Null unless the builder asked for them.
    final @Nullable Inspector inspector;
    final @Nullable Steps steps;
    final @Nullable ShuffledCompletions shuffle;

    private @Nullable OffloadPool offloadPool;
    private @Nullable ComputePool computePool;

    public LoopEngine(EventLoop loop, Settings settings) {
        this.loop = loop;
        this.settings = settings;
        name = settings.name != null ? settings.name : "loomloop-".concat(Integer.toString(NUMBER.incrementAndGet()));
        browser = settings.isBrowser();
        inspector = settings.timing || settings.trace != null || settings.asyncStackTraces
                ? new Inspector(name, this::inModel, settings.timing, settings.trace, settings.asyncStackTraces)
                : null;
        steps = settings.stepped ? new Steps(this, (VirtualTime) settings.clock) : null;
        shuffle = settings.completionSeed == null ? null : new ShuffledCompletions(this, settings.completionSeed);
        bindsOnlyContext = inspector == null && !settings.mdcInCallbacks;
        lifecycle = new Lifecycle(this, settings);
        fibers = new Fibers(this, name, settings.dedicatedThread, inspector, lifecycle::live, lifecycle::breakDown);
        handoff = fibers.handoff();
        contexts = new Contexts(this, handoff, settings.mdcInCallbacks);
        inbox = new Inbox(fibers, settings.queueLimit);
        toInbox = inbox::offer;
        handles = new Handles(this, settings);
        dispatcher = new Dispatcher(this, fibers, browser);
        ticks = dispatcher.ticks;
        microtasks = dispatcher.microtasks;
        timers = handles.timers;
        errors = new ErrorPolicy(name, settings, fibers, lifecycle);
        turns = new Turns(this, new Poll(this, settings));
    }

    void open() {
        if (settings.clock instanceof VirtualTime time && steps == null) {
            // A task, not a bare wake-up, which a loop that is about to sleep would miss.
            Registration listening = time.onAdvance(() -> runOnLoop(() -> {}));
            onEnd(_ -> listening.close());
        }
        Registration watching =
                Watchdog.watch(new Watch(loop, fibers, settings.watchdogLimitNanos(), lifecycle::giveUp));
        onEnd(_ -> watching.close());
        setLive(true);
        handoff.launch();
    }

    void releaseResources() {
        setLive(false);
        if (computePool != null) {
            computePool.release();
        }
    }

    /** Safe from any thread. */
    public String name() {
        return name;
    }

    /** Safe from any thread. */
    public Lifecycle lifecycle() {
        return lifecycle;
    }

    /** Safe from any thread. */
    public Snapshots snapshots() {
        return new Snapshots(this);
    }

    /** Whether the loop cannot end before the caller has returned. Safe from any thread. */
    public boolean waitsForCaller() {
        OffloadPool pool = offloadPool;
        return isCurrent() || (pool != null && pool.runsCaller());
    }

    /** For a stepped loop. Safe from any thread. */
    public Steps steps() {
        return requireNonNull(steps);
    }

    public Handle requestAnimationFrame(Handler<Double> callback) {
        if (timers instanceof BrowserTimers browserTimers) {
            return browserTimers.requestFrame(callback);
        }
        throw new IllegalStateException(
                "requestAnimationFrame needs a loop made with EventLoop.builder().browserModel");
    }

    /** Safe from any thread. */
    public void execute(Runnable task) {
        accept(contexts.bindFromAnyThread(task::run));
    }

    /** Safe from any thread. */
    public <T extends @Nullable Object> CompletableFuture<T> submit(Callable<T> body) {
        Submission<T> submission = new Submission<>(this, carry(body));
        accept(submission);
        submission.failIfLoopEnds();
        return submission;
    }

    private void accept(Action task) {
        boolean open = !lifecycle.refusesWork() || (isCurrent() && lifecycle.isUnwindingBodies());
        if (open) {
            checkRoom();
        }
        if (!open || !inbox.offer(task)) {
            throw new RejectedExecutionException(
                    name + " is closed and takes no more work. Submit before closing it, or start a new loop.");
        }
    }

    @Override
    protected Fiber runningFiber() {
        return handoff.running();
    }

    @Override
    public boolean isResting() {
        return fibers.pulse().isResting();
    }

    @Override
    public Loop loop() {
        return loop;
    }

    @Override
    public Phase phase() {
        return inModel(turns.phase());
    }

    /** What the loop's model calls one of the engine's phases. */
    private Phase inModel(Phase phase) {
        if (browser && (phase == Phase.POLL || phase == Phase.CHECK)) {
            return Phase.TASK;
        }
        return browser && phase == Phase.TIMERS ? Phase.FRAME : phase;
    }

    @Override
    public void checkNodeModel(String operation) {
        if (browser) {
            throw new IllegalStateException(operation + " does not exist in the browser's model. Use queueMicrotask,"
                    + " setTimeout with a delay of 0, or requestAnimationFrame.");
        }
    }

    @Override
    public void noteFailure(Throwable error) {
        if (inspector != null) {
            inspector.onFailure(error);
        }
        if (dispatcher.crashed() && !fibers.isOwnAbort(error)) {
            // The callbacks that would have handled it will not run.
            lifecycle.failOrLog(error, "Late failure");
        }
    }

    @Override
    public long nanoTime() {
        return settings.clock.nanoTime();
    }

    @Override
    public long epochMillis() {
        return settings.clock instanceof VirtualTime time ? time.elapsed().toMillis() : System.currentTimeMillis();
    }

    @Override
    public Action bind(Action callback) {
        return bindsOnlyContext && !Context.isInUse() ? callback : contexts.bind(callback);
    }

    @Override
    public <T extends @Nullable Object> Callable<T> carry(Callable<T> work) {
        return Contexts.carry(work);
    }

    @Override
    public void nextTick(Action action) {
        ticks.add(action);
    }

    @Override
    public void microtask(Action action) {
        microtasks.add(action);
    }

    @Override
    public boolean beginNextMicrotask() {
        return (!Context.isInUse() || handoff.running().context() == null) && dispatcher.beginNextMicrotask();
    }

    @Override
    public void afterDrain(Action check) {
        dispatcher.rejectionChecks.add(bind(check));
    }

    @Override
    public Handle immediate(Action action) {
        return handles.immediates.add(action);
    }

    @Override
    public TimerHandle timer(Action action, long millis, boolean repeat) {
        return timers.add(action, millis, repeat);
    }

    @Override
    public Handle watch(Phase phase, Action action) {
        return handles.watchers(phase).add(action);
    }

    @Override
    public <T extends @Nullable Object> AsyncBody newBody(Callable<T> code, Callback<T> outcome) {
        return fibers.newBody(code, outcome);
    }

    @Override
    public Handle hold(String description) {
        return handles.holds.add(description, toInbox);
    }

    @Override
    public Request request(String description) {
        return shuffle == null ? request(description, toInbox) : shuffle.track(route -> request(description, route));
    }

    private Request request(String description, Predicate<Action> route) {
        if (inspector == null) {
            return handles.requests.add(description, route);
        }
        Origin origin = inspector.origin(true);
        return handles.requests.add(description, completion -> route.test(inspector.from(origin, completion)));
    }

    @Override
    public Executor offloadExecutor() {
        if (offloadPool == null) {
            offloadPool = new OffloadPool(Mode.sharedVirtualThreads(name + "-offload"), settings.offloadLimit);
        }
        return offloadPool;
    }

    @Override
    public Executor computeExecutor() {
        if (computePool == null) {
            computePool = ComputePool.acquire();
        }
        return computePool;
    }

    @Override
    public boolean post(Action action) {
        return inbox.offer(action);
    }

    @Override
    public void checkRoom() {
        if (!inbox.hasRoom()) {
            throw new RejectedExecutionException(name + " already has " + settings.queueLimit + " tasks waiting. Submit"
                    + " more slowly, or raise the limit with EventLoop.builder().queueLimit.");
        }
    }

    @Override
    public AbortSignal closing() {
        return lifecycle.closing();
    }

    @Override
    public boolean isUnwinding() {
        return fibers.runningBodyIsSilenced(dispatcher.unwinding);
    }

    @Override
    public Registration onEnd(Consumer<Throwable> listener) {
        return lifecycle.onEnd(listener);
    }

    @Override
    public void uncaught(Throwable error) {
        errors.uncaught(error, "Uncaught error");
    }

    @Override
    public void unhandledRejection(Throwable reason) {
        errors.unhandledRejection(reason);
    }

    @Override
    public void rejectionHandled(Throwable reason) {
        Action report = () -> errors.rejectionHandled(reason);
        // A browser queues this task when the handler is added, not at the end of the checkpoint.
        if (!browser || !post(report)) {
            dispatcher.lateHandlings.add(report);
        }
    }

    @Override
    public void warn(String message, @Nullable Throwable error) {
        Log.warn(name + ": " + message, error);
    }
}

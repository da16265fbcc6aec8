package dev.loomloop.core.fiber;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Action;
import dev.loomloop.api.Callback;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.core.inspect.Inspector;
import dev.loomloop.core.log.Log;
import dev.loomloop.core.util.Bag;
import dev.loomloop.core.util.ChunkQueue;
import dev.loomloop.core.util.StackRoom;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A loop's fibers, and the rules for which of them runs next. Owned by the loop. */
@SuppressWarnings("ReferenceEquality")
public final class Fibers {
    /** For undoing a change to the microtasks, after a hand-over has run out of stack. */
    private static final int UNDO_FRAMES = 3;

    /** For one of the library's own microtasks, when it runs on a body's stack. */
    private static final int MICROTASK_FRAMES = 16;

    private final Engine engine;
    private final Handoff handoff;
    private final RootFiber root;
    private final Pulse pulse;
    private final String bodyName;
    private final @Nullable Inspector inspector;

    /** Actions, and bodies to resume. */
    private final ChunkQueue<Object> microtasks = new ChunkQueue<>();

    private final Bag<BodyFiber<?>> bodies = new Bag<>();

    /** Abort reasons that a body's owner knows about, so that operations which they stop need no report. */
    private final Set<Throwable> deliveredReasons = Collections.newSetFromMap(new WeakHashMap<>());

    private @Nullable Throwable closeReason;
    private int warningThreshold = Integer.MAX_VALUE;

    /**
     * @param life what the loop's own thread does
     * @param onBreakdown see {@link #breakDown}
     */
    public Fibers(
            Engine engine,
            String name,
            boolean dedicatedThread,
            @Nullable Inspector inspector,
            Runnable life,
            Consumer<Throwable> onBreakdown) {
        this.engine = engine;
        this.inspector = inspector;
        handoff = Mode.isCarried() ? new CarriedHandoff(name) : new PortableHandoff(dedicatedThread);
        handoff.onBreakdown = onBreakdown;
        pulse = new Pulse(handoff.sharesCarriers());
        bodyName = name.concat("-body");
        root = new RootFiber(engine, handoff, life);
        handoff.attach(root, name);
        handoff.running = root;
    }

    public Handoff handoff() {
        return handoff;
    }

    /** Gives the loop up, because the engine itself has run out of memory. From any thread. */
    public void breakDown(Throwable error) {
        handoff.onBreakdown.accept(error);
    }

    /** The thread of the phases and plain callbacks. */
    public Thread rootThread() {
        return root.thread;
    }

    public Pulse pulse() {
        return pulse;
    }

    public ChunkQueue<Object> microtasks() {
        return microtasks;
    }

    public int bodyCount() {
        return bodies.size();
    }

    /** Oldest first. From another thread it is approximate. */
    public List<BodyFiber<?>> bodies() {
        List<BodyFiber<?>> all = bodies.snapshot();
        all.sort(Comparator.comparingLong(body -> body.thread.threadId()));
        return all;
    }

    /** Logs where bodies wait when there are this many, and again at each doubling. */
    public void warnAt(int threshold) {
        warningThreshold = threshold;
    }

    /** The body of {@code run} or {@code submit}. Its result leaves the loop as it is, so it may be a promise. */
    public <T extends @Nullable Object> AsyncBody newEntryBody(Callable<T> code, Callback<T> outcome) {
        BodyFiber<T> body = newBody(code, outcome);
        body.mayReturnPromise = true;
        return body;
    }

    public <T extends @Nullable Object> BodyFiber<T> newBody(Callable<T> code, Callback<T> outcome) {
        BodyFiber<T> body = new BodyFiber<>(this, engine, handoff.running.context(), code, outcome);
        body.notes = inspector == null ? null : inspector.onNewBody();
        return body;
    }

    /** Aborts all bodies, and those started from now on, except by shielded clean-up code. */
    public void abortAll(Throwable reason) {
        closeReason = reason;
        noteDelivered(reason);
        bodies().forEach(body -> body.close(reason));
    }

    /**
     * Whether the running body's promise must run no callbacks. That holds for every body that the end of {@code run}
     * aborts, and for one aborted at birth, whose failure a callback could otherwise answer with another, for ever.
     */
    public boolean runningBodyIsSilenced(boolean runIsEnding) {
        return handoff.running instanceof BodyFiber<?> body && body.closed && (runIsEnding || body.bornClosed);
    }

    void noteDelivered(Throwable reason) {
        deliveredReasons.add(reason);
    }

    /** Whether the error says no more than that an abort which the loop itself delivered has taken effect. */
    public boolean isOwnAbort(Throwable error) {
        AbortException abort = Failures.echoedAbort(error);
        return abort != null && deliveredReasons.contains(abort.reason());
    }

    /** A microtask, on the loop's own fiber. It returns when a body finds that the next microtask is not a resume. */
    public void resume(BodyFiber<?> body) {
        handoff.transfer(root, body);
    }

    void queueResume(BodyFiber<?> body) {
        microtasks.add(body);
        if (inspector != null && body.notes != null) {
            inspector.onResumeQueued(body.notes);
        }
    }

    /** The body has been given the loop. */
    void noteIn(BodyFiber<?> body) {
        if (inspector != null && body.notes != null) {
            inspector.onBodyIn(body.notes);
        }
    }

    private void noteOut(BodyFiber<?> body) {
        if (inspector != null && body.notes != null) {
            String name = body.thread.getName();
            inspector.onBodyOut(name.equals(bodyName) ? null : name);
        }
    }

    void start(BodyFiber<?> body, Callable<?> code) {
        LoopFiber starter = handoff.running;
        handoff.checkCanStart(code, bodies.size());
        if (bodies.size() >= warningThreshold) {
            warningThreshold = (int) Math.min(2L * warningThreshold, Integer.MAX_VALUE);
            Log.warn(
                    engine.loop() + " has very many waiting bodies. One that waits for a promise which never settles"
                            + " is never collected; give it a timeout.\n" + BodyReport.of(bodies()),
                    null);
        }
        if (closeReason != null && !(starter instanceof BodyFiber<?> parent && parent.isCleaningUp())) {
            body.bornClosed = true;
            body.close(closeReason);
        }
        handoff.attach(body, bodyName);
        body.starter = starter;
        bodies.add(body);
        try {
            pulse.beat();
            transfer(starter, body, "async");
        } finally {
            if (!body.started) {
                bodies.remove(body);
            }
        }
        if (!body.started) {
            throw new OutOfMemoryError("There is no memory for the body's thread");
        }
    }

    void giveWay(BodyFiber<?> body) {
        if (body.starter == null && microtasks.isEmpty()) {
            // It is running as a microtask and would be the next one.
            pulse.beat();
            return;
        }
        StackRoom.require(UNDO_FRAMES);
        microtasks.add(body);
        boolean resumed = false;
        try {
            leave(body);
            resumed = true;
        } finally {
            if (!resumed) {
                microtasks.undoAdd();
            }
        }
    }

    void runIfNext(BodyFiber<?> body, Action microtask) {
        if (body.starter != null || inspector != null || microtasks.isEmpty() || microtasks.first() != microtask) {
            return;
        }
        StackRoom.require(MICROTASK_FRAMES);
        microtasks.remove();
        try {
            microtask.run();
        } catch (Throwable error) {
            engine.uncaught(error);
        }
    }

    void suspend(BodyFiber<?> body) {
        StackRoom.require(UNDO_FRAMES);
        handoff.watchForInterrupt(body);
        leave(body);
    }

    void remove(BodyFiber<?> body) {
        bodies.remove(body);
    }

    void finish(BodyFiber<?> body) {
        noteOut(body);
        handoff.finish(body, takeSuccessor(body));
    }

    /** If it throws, for being pinned or out of stack, nothing has changed. */
    private void leave(BodyFiber<?> body) {
        pulse.beat();
        noteOut(body);
        LoopFiber starter = body.starter;
        LoopFiber next = takeSuccessor(body);
        boolean resumed = false;
        try {
            transfer(body, next, "await");
            resumed = true;
        } finally {
            if (!resumed) {
                body.starter = starter;
                if (next != starter && next != root) {
                    microtasks.undoRemove(next);
                }
            }
            noteIn(body);
        }
    }

    /** Its starter; or else the next microtask if that is a body, which saves the way round by the loop's own fiber. */
    private LoopFiber takeSuccessor(BodyFiber<?> body) {
        LoopFiber starter = body.starter;
        if (starter != null) {
            body.starter = null;
            return starter;
        }
        if (!microtasks.isEmpty() && microtasks.first() instanceof BodyFiber<?> next) {
            microtasks.remove();
            return next;
        }
        return root;
    }

    private void transfer(LoopFiber from, LoopFiber to, String operation) {
        if (!handoff.transfer(from, to)) {
            throw pinned(operation);
        }
    }

    static IllegalStateException pinned(String operation) {
        return new IllegalStateException(operation + " cannot give way here, because the thread is pinned: it is inside"
                + " a static initialiser or a native call. Move the call out of there, for example into nextTick.");
    }
}

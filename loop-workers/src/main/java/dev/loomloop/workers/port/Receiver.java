package dev.loomloop.workers.port;

import static dev.loomloop.workers.port.Mailbox.EMPTY;
import static dev.loomloop.workers.port.Mailbox.END;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Action;
import dev.loomloop.api.Handle;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Phase;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Chain;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Wait;
import dev.loomloop.workers.thread.WorkerThread;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/**
 * Delivers a mailbox's messages on one loop, to listeners or to waiting bodies. Owned by that loop.
 *
 * <p>One task in poll delivers a batch, with a drain after each message as in Node. A batch is bounded in number and in
 * time, so that a flood cannot starve timers.
 */
@SuppressWarnings("ReferenceEquality") // The markers are known by identity.
public final class Receiver {
    /** As in Node. */
    private static final int BATCH = 1000;

    private static final long BATCH_NANOS = 5_000_000;
    private static final int CLOCK_INTERVAL = 16;

    private final Engine engine;

    /** The {@link Residents} of the other end's loop close a channel only if it is still reachable. */
    private final Object port;

    private final Mailbox mailbox;
    private final String description;
    private final AbortSignal closing;
    private final AbortSignal terminating;
    private final Listeners<@Nullable Object> listeners;
    private final Listeners<@Nullable Void> closeListeners;
    private final Chain<Reader> readers = new Chain<>();

    private final Action step = this::step;
    private final Action batch = this::beginBatch;
    private final Action afterReports = this::stepAfterReports;
    private final Runnable waker = this::postBatch;

    /** False for a worker's port in its parent, where the worker itself is what keeps the loop alive. */
    private final boolean listenersRef;

    private @Nullable Handle hold;
    private boolean refed;

    /** Keeps the port reachable while its close would matter to the loop. A body that reads does that itself. */
    private @Nullable Registration anchor;

    /** The waker is set, or a batch is on its way or running. */
    private boolean watching;

    private boolean inBatch;
    private boolean discardAfterBatch;
    private int taken;
    private long batchStartNanos;

    private int streams;
    private @Nullable Runnable onCaughtUp;

    /** It has reached the end or been detached, and never touches the mailbox again. */
    private boolean finished;

    private boolean closeEmitted;

    public Receiver(Engine engine, Object port, Mailbox mailbox, String description, boolean listenersRef) {
        this.engine = engine;
        this.port = port;
        this.mailbox = mailbox;
        this.description = description;
        this.listenersRef = listenersRef;
        closing = engine.closing();
        WorkerThread worker = WorkerThread.current();
        terminating = worker == null ? closing : worker.signal();
        listeners = new Listeners<>(engine, () -> setRef(false));
        closeListeners = new Listeners<>(engine, this::updateAnchor);
    }

    public Engine engine() {
        return engine;
    }

    public Registration onMessage(Handler<? super @Nullable Object> listener) {
        if (streams > 0 || !readers.isEmpty()) {
            throw twoWaysToRead();
        }
        boolean first = listeners.isEmpty();
        Registration registration = listeners.add(listener);
        if (first) {
            setRef(listenersRef);
        }
        watch();
        return registration;
    }

    /** One that comes after the event still hears of it. */
    public Registration onClose(Action listener) {
        Registration registration = closeListeners.add(listener);
        updateAnchor();
        if (closeEmitted) {
            emitClose();
        }
        watch();
        return registration;
    }

    public void setRef(boolean now) {
        refed = now;
        updateHold();
        updateAnchor();
        watch();
    }

    public boolean hasRef() {
        return refed && !finished;
    }

    /** A message, {@link Mailbox#EMPTY} or {@link Mailbox#END}. */
    public @Nullable Object poll() {
        Object message = finished ? END : mailbox.pollExactly();
        watch();
        return message;
    }

    /** Waits for a message, or {@link Mailbox#END}. */
    public @Nullable Object await(String operation) {
        return read(operation).take();
    }

    /** A reader that is already granted, if a message is there and the batch has room for it. */
    Reader read(String operation) {
        AsyncBody body = AsyncBody.current(operation);
        if (!listeners.isEmpty()) {
            throw twoWaysToRead();
        }
        body.checkAbort();
        Reader reader = new Reader(body);
        Object message = finished ? END : readers.isEmpty() && mayTake() ? mailbox.poll() : EMPTY;
        if (message == EMPTY) {
            reader.link = readers.add(reader);
            updateHold();
        } else {
            taken++;
            reader.give(message);
        }
        watch();
        return reader;
    }

    void streamOpened() {
        if (!listeners.isEmpty()) {
            throw twoWaysToRead();
        }
        streams++;
    }

    void streamClosed() {
        streams--;
    }

    private IllegalStateException twoWaysToRead() {
        return new IllegalStateException("This " + description + " cannot have a listener while a body reads it, since"
                + " each would miss the other's messages. Remove the listener, or close the stream, first.");
    }

    /** For a mailbox that has ended: runs the action once the listeners have had all that they are going to get. */
    public void whenCaughtUp(Runnable action) {
        if (finished) {
            action.run();
        } else {
            onCaughtUp = action;
            watch();
        }
    }

    /** As in Node, a close from inside a listener lets the batch finish. Returns false if there is no batch. */
    public boolean discardAfterBatch() {
        discardAfterBatch = inBatch && !listeners.isEmpty();
        return discardAfterBatch;
    }

    private void watch() {
        if (!watching && !finished) {
            watching = true;
            mailbox.wakeWith(waker);
        }
    }

    /** From any thread. */
    private void postBatch() {
        engine.post(batch);
    }

    private void beginBatch() {
        inBatch = true;
        taken = 0;
        batchStartNanos = engine.nanoTime();
        step();
    }

    private void step() {
        if (finished) {
            return;
        }
        boolean wanted = !readers.isEmpty() || !(listeners.isEmpty() || closing.isAborted() || terminating.isAborted());
        Object message = wanted && mayTake() ? mailbox.poll() : EMPTY;
        if (message == EMPTY || message == END) {
            endBatch(wanted);
            return;
        }
        taken++;
        engine.afterDrain(afterReports);
        Reader reader = readers.first();
        if (reader == null) {
            listeners.emit(message);
        } else {
            reader.give(message);
        }
    }

    /** This runs among the rejection reports of the last message, so it goes behind them once more. */
    private void stepAfterReports() {
        engine.afterDrain(step);
    }

    private boolean mayTake() {
        if (taken % CLOCK_INTERVAL == CLOCK_INTERVAL - 1 && engine.nanoTime() - batchStartNanos > BATCH_NANOS) {
            taken = BATCH;
        }
        return taken < BATCH;
    }

    private void endBatch(boolean wanted) {
        inBatch = false;
        watching = false;
        if (discardAfterBatch) {
            mailbox.discard();
        }
        if (mailbox.isAtEnd()) {
            finish();
        } else if (wanted || mailbox.isEmpty()) {
            watch();
        } else {
            // Unread messages hold the close back, so there is nothing to watch for until somebody reads.
            caughtUp();
        }
    }

    /** Stops for good, at the end or because the port has been transferred. */
    public void finish() {
        if (finished) {
            return;
        }
        finished = true;
        inBatch = false;
        listeners.clear();
        for (Reader reader = readers.first(); reader != null; reader = readers.first()) {
            reader.give(END);
        }
        updateHold();
        updateAnchor();
        emitClose();
        caughtUp();
    }

    private void caughtUp() {
        Runnable action = onCaughtUp;
        onCaughtUp = null;
        if (action != null) {
            action.run();
        }
    }

    private void emitClose() {
        closeEmitted = true;
        if (!closeListeners.isEmpty()) {
            engine.watch(Phase.CLOSE, () -> closeListeners.emitOnce(null));
        }
    }

    private void updateHold() {
        boolean needed = !finished && (refed || !readers.isEmpty());
        if (needed && hold == null) {
            hold = engine.hold(description);
        } else if (!needed && hold != null) {
            hold.cancel();
            hold = null;
        }
    }

    @SuppressWarnings("ReachabilityFenceUsage") // The listener is there only to hold the port.
    private void updateAnchor() {
        boolean needed = !finished && (refed || !closeListeners.isEmpty());
        if (needed && anchor == null) {
            anchor = engine.onEnd(_ -> Reference.reachabilityFence(port));
        } else if (!needed && anchor != null) {
            anchor.close();
            anchor = null;
        }
    }

    /** One wait for a message. */
    final class Reader extends Wait {
        /** Null unless it is queued. */
        private Chain.@Nullable Link<Reader> link;

        private @Nullable Object message;

        private Reader(AsyncBody body) {
            super(body);
        }

        /** Waits until it has been given a message, or {@link Mailbox#END}. */
        @Nullable
        Object take() {
            await();
            return message;
        }

        /** Ends the wait with no message, unless it has one. */
        void end() {
            if (link != null) {
                give(END);
            }
        }

        private void give(@Nullable Object given) {
            withdraw();
            message = given;
            grant();
        }

        @Override
        protected void withdraw() {
            if (link != null) {
                link.remove();
                link = null;
                updateHold();
            }
        }

        @Override
        public String toString() {
            return "a message on a " + description;
        }
    }
}

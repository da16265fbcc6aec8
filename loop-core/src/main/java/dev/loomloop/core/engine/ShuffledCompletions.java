package dev.loomloop.core.engine;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Action;
import dev.loomloop.api.Handle;
import dev.loomloop.api.spi.Request;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Delivers the completions of operations in an order that depends on a seed alone. So that the speed of other threads
 * makes no difference, the loop waits for the operation in flight before each poll, and before it starts another: two
 * that overlapped could race for a file or a shared object.
 *
 * <p>The tickets and their completions are guarded by this object's monitor; the rest is owned by the loop.
 */
final class ShuffledCompletions {
    /** An operation that takes longer may depend on the loop itself. It is then delivered whenever it ends. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** A cancelled operation usually completes at once, and otherwise may never. */
    private static final long CANCELLED_PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** A request whose completion is kept back. */
    private final class Ticket implements Request {
        private final Request request;
        private final List<Object> lanes = new ArrayList<>(0);
        /** The next ticket in each of its lanes. */
        private final List<Ticket> followers = new ArrayList<>(0);

        private int ticketsAhead;
        private @Nullable Action completion;
        private boolean cancelled;
        private boolean letGo;

        Ticket(Function<Predicate<Action>, Request> newRequest) {
            request = newRequest.apply(this::keep);
        }

        private boolean keep(Action action) {
            synchronized (ShuffledCompletions.this) {
                if (!letGo) {
                    completion = action;
                    ShuffledCompletions.this.notifyAll();
                    return true;
                }
            }
            return engine.post(action);
        }

        @Override
        public void keepOrderIn(Object lane) {
            lanes.add(lane);
        }

        @Override
        public boolean complete(Action action) {
            return request.complete(action);
        }

        @Override
        public void cancel() {
            request.cancel();
            cancelled = true;
        }

        @Override
        public Handle ref() {
            request.ref();
            return this;
        }

        @Override
        public Handle unref() {
            request.unref();
            return this;
        }

        @Override
        public boolean hasRef() {
            return request.hasRef();
        }
    }

    private final LoopEngine engine;
    private final SplittableRandom random;

    /** The only operation that the loop has yet to wait for. */
    private @Nullable Ticket inFlight;

    /** The completions that may come next. The others hang on these, as their followers. */
    private final List<Ticket> deliverable = new ArrayList<>();

    private final Map<Object, Ticket> lastInLane = new HashMap<>();

    private boolean listensForEnd;

    ShuffledCompletions(LoopEngine engine, long seed) {
        this.engine = engine;
        this.random = new SplittableRandom(seed);
    }

    /** Makes a request whose completion comes here. */
    Request track(Function<Predicate<Action>, Request> newRequest) {
        if (!listensForEnd) {
            listensForEnd = true;
            engine.onEnd(_ -> letGo());
        }
        Ticket ticket = new Ticket(newRequest);
        synchronized (this) {
            awaitInFlight();
            inFlight = ticket;
        }
        return ticket;
    }

    /** Posts some of the completions, and one at least if the loop has nothing else to do. */
    synchronized void release(boolean mustDeliver) {
        awaitInFlight();
        for (boolean first = mustDeliver; !deliverable.isEmpty() && (first || random.nextBoolean()); first = false) {
            Collections.swap(deliverable, random.nextInt(deliverable.size()), deliverable.size() - 1);
            deliver(deliverable.removeLast());
        }
    }

    private void deliver(Ticket ticket) {
        ticket.lanes.forEach(lane -> lastInLane.remove(lane, ticket));
        for (Ticket follower : ticket.followers) {
            if (--follower.ticketsAhead == 0) {
                deliverable.add(follower);
            }
        }
        engine.post(requireNonNull(ticket.completion));
    }

    /** A late operation must learn that the loop has ended, to release what it holds. */
    private synchronized void letGo() {
        if (inFlight != null) {
            inFlight.letGo = true;
        }
    }

    private void awaitInFlight() {
        Ticket ticket = inFlight;
        if (ticket == null) {
            return;
        }
        if (ticket.cancelled) {
            await(ticket, CANCELLED_PATIENCE_NANOS);
        } else if (ticket.hasRef() && !await(ticket, PATIENCE_NANOS)) {
            engine.warn("An operation is taking too long to wait for, so this seed may not replay exactly", null);
        }
        inFlight = null;
        if (ticket.completion == null) {
            ticket.letGo = true;
        } else {
            queue(ticket);
        }
    }

    private void queue(Ticket ticket) {
        for (Object lane : ticket.lanes) {
            Ticket ahead = lastInLane.put(lane, ticket);
            if (ahead != null && !ahead.equals(ticket)) {
                ahead.followers.add(ticket);
                ticket.ticketsAhead++;
            }
        }
        if (ticket.ticketsAhead == 0) {
            deliverable.add(ticket);
        }
    }

    private boolean await(Ticket ticket, long patienceNanos) {
        if (ticket.completion != null) {
            return true;
        }
        long deadline = System.nanoTime() + patienceNanos;
        boolean interrupted = false;
        engine.fibers.pulse().beginRest();
        long left;
        while (ticket.completion == null && (left = deadline - System.nanoTime()) > 0) {
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        engine.fibers.pulse().endRest();
        if (interrupted) {
            // The caller may be a body, which the interrupt is meant to abort.
            Thread.currentThread().interrupt();
        }
        return ticket.completion != null;
    }
}

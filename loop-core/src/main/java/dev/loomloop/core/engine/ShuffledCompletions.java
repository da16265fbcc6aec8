package dev.loomloop.core.engine;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Action;
import dev.loomloop.api.spi.Request;
import dev.loomloop.core.handle.LoopHandle;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Delivers the completions of operations in an order that depends on a seed alone. At each poll it first waits for all
 * that are in flight, so that how fast the other threads were makes no difference. The tickets are guarded by this
 * object's monitor; the rest is owned by the loop.
 */
final class ShuffledCompletions {
    /** An operation that takes longer may depend on the loop itself. It is then delivered whenever it ends. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final class Ticket {
        @Nullable
        Request request;

        @Nullable
        Action completion;

        boolean letGo;

        boolean deliver(Action action) {
            synchronized (ShuffledCompletions.this) {
                if (!letGo) {
                    completion = action;
                    ShuffledCompletions.this.notifyAll();
                    return true;
                }
            }
            return engine.post(action);
        }
    }

    private final LoopEngine engine;
    private final SplittableRandom random;

    /** In the order the operations were started. */
    private final List<Ticket> tickets = new ArrayList<>();

    ShuffledCompletions(LoopEngine engine, long seed) {
        this.engine = engine;
        this.random = new SplittableRandom(seed);
    }

    /** Makes a request whose completion comes here. */
    synchronized Request track(Function<Predicate<Action>, Request> newRequest) {
        Ticket ticket = new Ticket();
        tickets.add(ticket);
        ticket.request = newRequest.apply(ticket::deliver);
        return ticket.request;
    }

    /** Posts some of the completions, and one at least if the loop has nothing else to do. */
    synchronized void release(boolean mustDeliver) {
        awaitAll();
        for (boolean first = mustDeliver; !tickets.isEmpty() && (first || random.nextBoolean()); first = false) {
            engine.post(requireNonNull(tickets.remove(random.nextInt(tickets.size())).completion));
        }
    }

    private void awaitAll() {
        long deadline = System.nanoTime() + PATIENCE_NANOS;
        for (Iterator<Ticket> all = tickets.iterator(); all.hasNext(); ) {
            Ticket ticket = all.next();
            boolean awaited = ticket.request instanceof LoopHandle<?> handle && handle.isActive() && handle.isRefed();
            if (awaited && !awaitCompletion(ticket, deadline)) {
                engine.warn("An operation is taking too long to wait for, so this seed may not replay exactly", null);
            }
            if (ticket.completion == null) {
                ticket.letGo = true;
                all.remove();
            }
        }
    }

    private boolean awaitCompletion(Ticket ticket, long deadline) {
        engine.fibers.pulse().beginRest();
        try {
            long left;
            while (ticket.completion == null && (left = deadline - System.nanoTime()) > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            // An interrupt of the loop's own thread only ends this wait early, which the caller reports.
        } finally {
            engine.fibers.pulse().endRest();
        }
        return ticket.completion != null;
    }
}

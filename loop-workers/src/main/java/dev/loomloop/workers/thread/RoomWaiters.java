package dev.loomloop.workers.thread;

import dev.loomloop.api.Handle;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Wait;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Bodies, of any loops, that wait for room in a queue. Safe from any thread.
 *
 * <p>A waiter joins and then looks for room; the consumer makes room and then looks for waiters. So one sees the other.
 * Each place wakes one waiter, and a waiter that does not use its place passes it on.
 */
public final class RoomWaiters {
    private final String description;
    private final BooleanSupplier hasRoom;

    /** Guarded by this object's monitor. */
    private final Set<Waiter> waiters = new LinkedHashSet<>();

    /** Written under the monitor, so that a consumer need not take it. */
    private volatile boolean any;

    /** @param hasRoom true also once the queue is closed */
    public RoomWaiters(String description, BooleanSupplier hasRoom) {
        this.description = description;
        this.hasRoom = hasRoom;
    }

    /** Repeats the attempt, whenever there is room, until it returns true. */
    public void whenRoom(AsyncBody body, BooleanSupplier attempt) {
        body.checkAbort();
        try {
            do {
                while (!hasRoom.getAsBoolean()) {
                    await(body);
                }
            } while (!attempt.getAsBoolean());
        } finally {
            if (any && hasRoom.getAsBoolean()) {
                wakeOne();
            }
        }
    }

    private void await(AsyncBody body) {
        body.checkAbort();
        Waiter waiter = new Waiter(body);
        synchronized (this) {
            waiters.add(waiter);
            any = true;
        }
        try (Handle _ = body.engine().hold(description)) {
            if (!hasRoom.getAsBoolean()) {
                waiter.await();
            }
        } finally {
            remove(waiter);
        }
    }

    /** Call it after making room, or closing. The one that it wakes wakes the next, while there is room. */
    public void wakeOne() {
        while (any) {
            Waiter first = takeFirst();
            if (first == null || first.body.engine().post(first::grant)) {
                return;
            }
        }
    }

    private synchronized @Nullable Waiter takeFirst() {
        Iterator<Waiter> oldest = waiters.iterator();
        Waiter first = oldest.hasNext() ? oldest.next() : null;
        if (first != null) {
            remove(first);
        }
        return first;
    }

    private synchronized void remove(Waiter waiter) {
        waiters.remove(waiter);
        any = !waiters.isEmpty();
    }

    private final class Waiter extends Wait {
        final AsyncBody body;

        Waiter(AsyncBody body) {
            super(body);
            this.body = body;
        }

        @Override
        protected void withdraw() {
            remove(this);
        }

        @Override
        public String toString() {
            return description;
        }
    }
}

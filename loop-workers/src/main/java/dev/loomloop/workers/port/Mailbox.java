package dev.loomloop.workers.port;

import dev.loomloop.workers.thread.RoomWaiters;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The messages on their way to one port: a linked queue for many producers and one consumer at a time.
 *
 * <p>A producer claims the tail by compare-and-set and then links its node. The end is a node too, behind which none is
 * accepted, so a message is either refused or comes before the end. The consumer leaves a waker and then looks at the
 * queue; a producer links and then looks for the waker. So no wake-up is lost.
 */
@SuppressWarnings("ReferenceEquality") // The markers are known by identity.
public final class Mailbox {
    /** The most unread messages that a port holds by default. */
    public static final int DEFAULT_CAPACITY = 1 << 22;

    /** What became of an offer. */
    public enum Outcome {
        ACCEPTED,
        FULL,
        CLOSED
    }

    /** Taken instead of a message when none is there yet. */
    public static final Object EMPTY = new Object();

    /** Taken instead of a message when none will come. */
    public static final Object END = new Object();

    private static final class Node {
        @Nullable
        Object message;

        /** Counts from the first message, and wraps round. */
        int number;

        volatile @Nullable Node next;

        Node(@Nullable Object message) {
            this.message = message;
        }
    }

    /** A message that carries ports, which must be closed if it is never read. */
    private static final class Parcel {
        final @Nullable Object message;
        final List<Endpoint> ports;

        Parcel(@Nullable Object message, List<Endpoint> ports) {
            this.message = message;
            this.ports = ports;
        }
    }

    // The two ends lie a cache line from each other and from all else, since different cores write them.
    private static final int HEAD = 16;
    private static final int TAIL = 32;
    private static final int SLOTS = 48;

    private static final VarHandle ENDS = MethodHandles.arrayElementVarHandle(Node[].class);
    private static final VarHandle NEXT;
    private static final VarHandle WAKER;

    static {
        try {
            NEXT = MethodHandles.lookup().findVarHandle(Node.class, "next", Node.class);
            WAKER = MethodHandles.lookup().findVarHandle(Mailbox.class, "waker", Runnable.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    /** The node last taken, and the node last added. */
    private final Node[] ends = new Node[SLOTS];

    private final int capacity;
    private final RoomWaiters senders = new RoomWaiters("room in a MessagePort", this::hasRoom);

    /** The unread ones. Whoever removes one decides what becomes of its ports. */
    private final Set<Parcel> parcels = ConcurrentHashMap.newKeySet();

    /** Up to this number there is room, which spares producers a look at the head. A stale value is only lower. */
    private int roomUntil;

    /** Set by the consumer, and taken by whoever runs it. */
    private volatile @Nullable Runnable waker;

    private volatile boolean discarded;

    public Mailbox(int capacity) {
        this.capacity = capacity;
        roomUntil = capacity;
        ends[HEAD] = ends[TAIL] = new Node(null);
    }

    /** Half the range of the wrapping numbers is the most that can be told apart. */
    public static int checkCapacity(int capacity) {
        if (capacity < 1) {
            throw new IllegalArgumentException("The capacity must be at least 1: " + capacity);
        }
        return Math.min(capacity, 1 << 30);
    }

    // For any thread.

    public Outcome offer(@Nullable Object message) {
        Node node = new Node(message);
        Node last;
        do {
            last = end(TAIL);
            if (last.message == END) {
                return Outcome.CLOSED;
            }
            node.number = last.number + 1;
            if (node.number - roomUntil > 0 && message != END) {
                int until = end(HEAD).number + capacity;
                if (node.number - until > 0) {
                    return Outcome.FULL;
                }
                roomUntil = until;
            }
        } while (!ENDS.compareAndSet(ends, TAIL, last, node));
        last.next = node;
        wake();
        return Outcome.ACCEPTED;
    }

    /** Offers a message that carries ports. If this is closed, so are they. */
    public Outcome offer(@Nullable Object message, List<Endpoint> ports) {
        if (ports.isEmpty()) {
            return offer(message);
        }
        Parcel parcel = new Parcel(message, ports);
        parcels.add(parcel);
        Outcome outcome = offer(parcel);
        if (outcome == Outcome.CLOSED && parcels.remove(parcel)) {
            ports.forEach(Endpoint::close);
        }
        return outcome == Outcome.FULL && !parcels.remove(parcel) ? Outcome.CLOSED : outcome;
    }

    /** Whether an offer would now be anything but full. */
    public boolean hasRoom() {
        Node last = end(TAIL);
        return last.message == END || last.number - end(HEAD).number < capacity;
    }

    /** Whether it takes no more messages. */
    public boolean isEnded() {
        return end(TAIL).message == END;
    }

    public boolean isDiscarded() {
        return discarded;
    }

    public RoomWaiters senders() {
        return senders;
    }

    /** The error for a message that found no room. */
    public IllegalStateException overflow() {
        return new IllegalStateException("The receiver already has its limit of " + capacity + " unread messages, so"
                + " this one was not sent. Use send, which waits for room, or post more slowly.");
    }

    /** Takes no more messages. The earlier ones can still be read. */
    public void end() {
        offer(END);
        senders.wakeOne();
    }

    /** Ends it, lets go of the unread messages, and closes the ports in them. */
    public void discard() {
        // Those ports may hold ports in their turn, to a depth that the stack would not bear.
        ArrayDeque<Endpoint> stranded = new ArrayDeque<>(0);
        discardInto(stranded);
        for (Endpoint port = stranded.poll(); port != null; port = stranded.poll()) {
            port.outbox.end();
            port.inbox.discardInto(stranded);
        }
    }

    @SuppressWarnings("ModifyCollectionInEnhancedForLoop") // The set is a concurrent one.
    private void discardInto(ArrayDeque<Endpoint> stranded) {
        end();
        discarded = true;
        ENDS.setVolatile(ends, HEAD, end(TAIL));
        for (Parcel parcel : parcels) {
            if (parcels.remove(parcel)) {
                stranded.addAll(parcel.ports);
            }
        }
        wake();
    }

    private void wake() {
        if (waker != null && WAKER.getAndSet(this, (Runnable) null) instanceof Runnable taken) {
            taken.run();
        }
    }

    private Node end(int which) {
        return (Node) ENDS.getVolatile(ends, which);
    }

    // For the consumer.

    /** A message, {@link #EMPTY} or {@link #END}. It may miss a message behind one that is still being linked. */
    @Nullable
    Object poll() {
        Node head = end(HEAD);
        Node next = head.next;
        if (discarded) {
            return END;
        }
        if (next == null) {
            return EMPTY;
        }
        Object message = next.message;
        if (message == END) {
            return END;
        }
        next.message = null;
        // Or a dead node in the old generation would keep all later ones alive.
        NEXT.set(head, (Node) null);
        ENDS.setVolatile(ends, HEAD, next);
        senders.wakeOne();
        return message instanceof Parcel parcel ? unpack(parcel) : message;
    }

    /** {@link #poll} that misses no message whose offer has returned. */
    @SuppressWarnings("ThreadPriorityCheck")
    public @Nullable Object pollExactly() {
        Object message;
        while ((message = poll()) == EMPTY && end(HEAD) != end(TAIL)) {
            Thread.yield();
        }
        return message;
    }

    private @Nullable Object unpack(Parcel parcel) {
        if (!parcels.remove(parcel)) {
            return END;
        }
        parcel.ports.forEach(Endpoint::settleHere);
        return parcel.message;
    }

    /** Whether a poll would give {@link #EMPTY}. */
    boolean isEmpty() {
        return end(HEAD).next == null && !discarded;
    }

    /** Whether a poll would give {@link #END}. */
    boolean isAtEnd() {
        Node next = end(HEAD).next;
        return discarded || (next != null && next.message == END);
    }

    /** Runs the action once, on any thread, when it is no longer empty. It replaces any earlier one. */
    void wakeWith(Runnable action) {
        waker = action;
        if (!isEmpty()) {
            wake();
        }
    }
}

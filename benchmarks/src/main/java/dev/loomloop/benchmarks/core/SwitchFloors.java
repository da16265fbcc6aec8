package dev.loomloop.benchmarks.core;

import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.runtimes.Carrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** The thread switches of the await workloads on the bare JDK, with no promise and no loop. */
@SuppressWarnings("ThreadPriorityCheck") // A yield is the switch.
final class SwitchFloors {
    private SwitchFloors() {}

    /** Virtual threads on the JDK's scheduler pass a turn round a ring, with one unpark and one park each time. */
    static int parkedRing(int operations) throws InterruptedException {
        AtomicInteger turn = new AtomicInteger(-1);
        Thread[] ring = new Thread[Awaits.BODIES];
        for (int i = 0; i < ring.length; i++) {
            int seat = i;
            ring[i] = Thread.startVirtualThread(() -> {
                for (int mine = seat; mine < operations; mine += ring.length) {
                    while (turn.get() != mine) {
                        LockSupport.park();
                    }
                    turn.set(mine + 1);
                    LockSupport.unpark(ring[(seat + 1) % ring.length]);
                }
            });
        }
        turn.set(0);
        LockSupport.unpark(ring[0]);
        for (Thread thread : ring) {
            thread.join();
        }
        return turn.get();
    }

    /** The same ring on one carrier, with so many yields for each operation. */
    static Batch carriedRing(int switches) throws ReflectiveOperationException {
        Carrier carrier = new Carrier();
        return operations -> {
            for (int i = 0; i < Awaits.BODIES; i++) {
                carrier.start(() -> {
                    for (int turn = 0; turn < operations / Awaits.BODIES; turn++) {
                        for (int left = switches; left > 0; left--) {
                            Thread.yield();
                        }
                        carrier.complete();
                    }
                });
            }
            return carrier.run();
        };
    }

    /** A caller starts a thread and yields to it, gets the carrier back once, and again at its end. */
    static Batch carriedCalls() throws ReflectiveOperationException {
        Carrier carrier = new Carrier();
        Runnable callee = () -> {
            Thread.yield();
            carrier.complete();
        };
        return operations -> {
            carrier.start(() -> {
                for (int i = 0; i < operations; i++) {
                    carrier.start(callee);
                    Thread.yield();
                    Thread.yield();
                }
            });
            return carrier.run();
        };
    }
}

package dev.loomloop.core.support;

import java.lang.ref.Reference;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for what gives no signal, such as a thread's end or a collection. */
public final class Eventually {
    private static final Duration LIMIT = Duration.ofSeconds(20);

    private Eventually() {}

    /** Blocks until the condition holds, or fails the test. */
    public static void holds(String what, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > LIMIT.toNanos()) {
                throw new AssertionError("Still not true after " + LIMIT.toSeconds() + " s: " + what);
            }
            LockSupport.parkNanos(1_000_000);
        }
    }

    /** Blocks until the garbage collector has taken the referent, or fails the test. */
    public static void collected(String what, Reference<?> reference) {
        holds(what + " is unreachable", () -> {
            System.gc();
            return reference.refersTo(null);
        });
    }
}

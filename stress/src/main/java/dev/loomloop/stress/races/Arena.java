package dev.loomloop.stress.races;

import static java.util.Objects.requireNonNull;

import dev.loomloop.core.EventLoop;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** What the rounds of one JVM share. Safe from any thread. */
final class Arena {
    /** The outcome of a wait that never ended. */
    static final String HUNG = "hung";

    /** Far beyond any stall of a loaded machine. */
    static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("race.patience", 10));

    static final long SEED = Long.getLong("seed", 1);

    private static final long SPIN_NANOS = 100_000;

    private static final SplittableRandom RANDOM = new SplittableRandom(SEED);

    static final EventLoop LOOP = EventLoop.builder().daemon(true).start();

    /** The run has failed by then, and a thousand more rounds must not each wait as long. */
    private static volatile boolean hasHung;

    private Arena() {}

    /** The future's value as text, the simple name of its failure, or {@link #HUNG}. */
    static String resultOf(Future<?> future) {
        try {
            return String.valueOf(future.get(patienceNanos(), TimeUnit.NANOSECONDS));
        } catch (ExecutionException e) {
            return requireNonNull(e.getCause()).getClass().getSimpleName();
        } catch (TimeoutException e) {
            hasHung = true;
            return HUNG;
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * Waits for the condition, and returns false if it never holds. It spins first, because a thread that parks comes
     * back long after the moment at which the other one next waits.
     */
    static boolean holdsSoon(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            long waited = System.nanoTime() - start;
            if (waited > patienceNanos()) {
                hasHung = true;
                return false;
            }
            if (waited > SPIN_NANOS) {
                LockSupport.parkNanos(SPIN_NANOS);
            }
        }
        return true;
    }

    private static long patienceNanos() {
        return hasHung ? 0 : PATIENCE.toNanos();
    }

    /** Runs the code as a body, after all that the loop has accepted so far, and waits for its result. */
    static <T> T onLoop(Callable<T> code) {
        return LOOP.submit(code)
                .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
    }

    /** A seeded source of offsets, for one thread. */
    static synchronized SplittableRandom random() {
        return RANDOM.split();
    }

    static void spin(long nanos) {
        if (nanos <= 0) {
            return;
        }
        long start = System.nanoTime();
        while (System.nanoTime() - start < nanos) {
            Thread.onSpinWait();
        }
    }
}

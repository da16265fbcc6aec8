package dev.loomloop.stress.races;

import static java.util.Objects.requireNonNull;

import dev.loomloop.core.EventLoop;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** What the rounds of one JVM share. Safe from any thread. */
final class Arena {
    /** The outcome of a wait that never ended. */
    static final String HUNG = "hung";

    /** Far beyond any stall of a loaded machine. */
    private static final long PATIENCE_SECONDS = 10;

    private static final long PROMPT_NANOS = 20_000;

    static final EventLoop LOOP = EventLoop.builder().daemon(true).start();

    /** The run has failed by then, and a thousand more rounds must not each wait as long. */
    private static volatile boolean hasHung;

    private Arena() {}

    /** The future's value as text, the simple name of its failure, or {@link #HUNG}. */
    static String resultOf(Future<?> future) {
        try {
            return String.valueOf(future.get(hasHung ? 0 : PATIENCE_SECONDS, TimeUnit.SECONDS));
        } catch (ExecutionException e) {
            return requireNonNull(e.getCause()).getClass().getSimpleName();
        } catch (TimeoutException e) {
            hasHung = true;
            return HUNG;
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Spins first, because a thread that parks comes back long after the moment at which the loop next waits. */
    static String promptResultOf(Future<?> future) {
        long start = System.nanoTime();
        while (!future.isDone() && System.nanoTime() - start < PROMPT_NANOS) {
            Thread.onSpinWait();
        }
        return resultOf(future);
    }

    /** Runs the code as a body, after all that the loop has accepted so far, and waits for its result. */
    static <T> T onLoop(Callable<T> code) {
        return LOOP.submit(code).orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }

    static void spin(long nanos) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < nanos) {
            Thread.onSpinWait();
        }
    }
}

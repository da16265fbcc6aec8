package dev.loomloop.api.task;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Async;
import dev.loomloop.api.Block;
import dev.loomloop.api.Body;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Results;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs a block again when it fails: {@code Retrier.attempts(3).when(IOException.class::isInstance).call(() -> ...)}.
 * It never retries an abort, an interrupt or an {@link Error}. Immutable, so one can serve any number of loops.
 */
public final class Retrier {
    /** Hears of each failure that will be retried. */
    @FunctionalInterface
    public interface RetryListener {
        /** Called on the retrying body before the pause. Attempts count from 1. What it throws ends the retrying. */
        void onRetry(int attempt, Exception failure, Duration pause);
    }

    /** Bounds the memory of a retry that goes on for days. */
    private static final int FAILURES_KEPT = 8;

    private record Backoff(long firstNanos, long maxNanos, double factor) {}

    private final int attempts;
    private final Backoff backoff;
    private final double jitter;
    private final Predicate<? super Exception> retryable;
    private final RetryListener listener;

    private Retrier(
            int attempts,
            Backoff backoff,
            double jitter,
            Predicate<? super Exception> retryable,
            RetryListener listener) {
        this.attempts = attempts;
        this.backoff = backoff;
        this.jitter = jitter;
        this.retryable = retryable;
        this.listener = listener;
    }

    /**
     * Tries that many times in all. The pauses start at 100 ms and double up to 30 s, with a jitter of one half.
     *
     * @throws IllegalArgumentException if that is less than one
     */
    public static Retrier attempts(int attempts) {
        if (attempts < 1) {
            throw new IllegalArgumentException("There must be at least 1 attempt: " + attempts);
        }
        Backoff usual = new Backoff(TimeUnit.MILLISECONDS.toNanos(100), TimeUnit.SECONDS.toNanos(30), 2);
        return new Retrier(attempts, usual, 0.5, _ -> true, (_, _, _) -> {});
    }

    /** A copy whose pauses double from the first to the maximum. */
    public Retrier backoff(Duration first, Duration max) {
        return backoff(first, max, 2);
    }

    /**
     * A copy whose pauses grow by the factor. Each is a timer, so it lasts at least 1 ms.
     *
     * @throws IllegalArgumentException unless {@code 0 <= first <= max} and {@code factor >= 1}
     */
    public Retrier backoff(Duration first, Duration max, double factor) {
        if (requireNonNull(first, "first").isNegative() || first.compareTo(requireNonNull(max, "max")) > 0) {
            throw new IllegalArgumentException("The first pause must be between zero and " + max + ": " + first);
        }
        if (!(factor >= 1)) {
            throw new IllegalArgumentException("The factor must be at least 1: " + factor);
        }
        Backoff changed = new Backoff(TimeUnit.NANOSECONDS.convert(first), TimeUnit.NANOSECONDS.convert(max), factor);
        return new Retrier(attempts, changed, jitter, retryable, listener);
    }

    /**
     * A copy that shortens each pause at random by up to that share of it, so that clients do not retry in step.
     *
     * @throws IllegalArgumentException unless the share is from 0 to 1
     */
    public Retrier jitter(double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException("The jitter must be from 0 to 1: " + share);
        }
        return new Retrier(attempts, backoff, share, retryable, listener);
    }

    /** A copy that retries only the failures which match. */
    public Retrier when(Predicate<? super Exception> retryable) {
        return new Retrier(attempts, backoff, jitter, requireNonNull(retryable, "retryable"), listener);
    }

    /** A copy with that listener. */
    public Retrier onRetry(RetryListener listener) {
        return new Retrier(attempts, backoff, jitter, retryable, requireNonNull(listener, "listener"));
    }

    /**
     * Runs the block on the calling body until it returns. Otherwise it throws the last failure, with up to eight
     * before it suppressed on it. An abort ends a pause at once.
     */
    public <T extends @Nullable Object, X extends Exception> T call(Body<T, X> block) throws X {
        requireNonNull(block, "block");
        AsyncBody body = AsyncBody.current("Retrier.call");
        List<Exception> failures = new ArrayList<>();
        try {
            return Results.check(tryInTurn(body, block, failures));
        } catch (Throwable last) {
            // They explain a timeout. On any other abort they would pass for failures of the clean-up.
            if (!(last instanceof AbortException aborted) || aborted.reason() instanceof DeadlineException) {
                failures.stream().distinct().forEach(earlier -> Failures.combine(last, earlier));
            }
            throw last;
        }
    }

    /** {@link #call(Body)} for a block with no result. */
    public <X extends Exception> void call(Block<X> block) throws X {
        call(requireNonNull(block, "block").asBody());
    }

    private <T extends @Nullable Object, X extends Exception> T tryInTurn(
            AsyncBody body, Body<T, X> block, List<Exception> failures) throws X {
        for (int attempt = 1; ; attempt++) {
            body.checkAbort();
            try {
                return block.call();
            } catch (Exception failure) {
                if (attempt == attempts || isAbort(body, failure)) {
                    throw failure;
                }
                if (failures.size() == FAILURES_KEPT) {
                    failures.removeFirst();
                }
                failures.add(failure);
                if (!retryable.test(failure)) {
                    throw failure;
                }
                Duration pause = pauseAfter(attempt);
                listener.onRetry(attempt, failure, pause);
                Async.sleep(pause);
            }
        }
    }

    /** An aborted body's failure may be its abort in another wrapping. */
    private static boolean isAbort(AsyncBody body, Exception failure) {
        return failure instanceof AbortException
                || failure instanceof InterruptedException
                || body.signal().isAborted();
    }

    private Duration pauseAfter(int attempt) {
        double growth = Math.min(Math.pow(backoff.factor(), attempt - 1), Double.MAX_VALUE);
        double nanos = Math.min(backoff.firstNanos() * growth, (double) backoff.maxNanos());
        return Duration.ofNanos(
                (long) (nanos * (1 - jitter * ThreadLocalRandom.current().nextDouble())));
    }
}

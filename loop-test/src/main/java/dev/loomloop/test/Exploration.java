package dev.loomloop.test;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Action;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;

/**
 * Runs a test under many legal orders of file and offload completions, each given by a seed. Every run has a fresh loop
 * on a virtual clock and the checks of {@link OnLoop}, so the test must make its own state. In JUnit, see {@link Explore}.
 *
 * <p>The methods block, and are for a thread that belongs to no loop.
 */
public final class Exploration {
    /** The system property that names the one seed to try. */
    public static final String SEED_PROPERTY = "loomloop.seed";

    private Exploration() {}

    /**
     * Runs the test as a main body under the seeds from 1 to the given one.
     *
     * @throws FailingSeedError for the first seed that fails
     */
    public static void explore(int seeds, Action test) {
        requireNonNull(test, "test");
        seeds(seeds, System.getProperty(SEED_PROPERTY)).forEach(seed -> replay(seed, test));
    }

    /**
     * Runs the test as a main body under one seed.
     *
     * @throws FailingSeedError if it fails
     */
    public static void replay(long seed, Action test) {
        run(seed, EventLoop.builder().clock(new VirtualClock()), CheckedRun.DEFAULT_TIMEOUT_MILLIS, test);
    }

    static void run(long seed, EventLoop.Builder builder, long timeoutMillis, Action test) {
        CheckedRun run = new CheckedRun(builder.shuffleCompletions(seed), timeoutMillis);
        try {
            run.run(requireNonNull(test, "test"));
        } catch (TestAbortedException assumption) {
            throw assumption;
        } catch (Throwable failure) {
            throw new FailingSeedError(seed, failure);
        }
    }

    static LongStream seeds(int count, @Nullable String only) {
        if (count < 1) {
            throw new IllegalArgumentException("An exploration needs at least 1 seed: " + count);
        }
        try {
            return only == null ? LongStream.rangeClosed(1, count) : LongStream.of(Long.parseLong(only.strip()));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(SEED_PROPERTY + " must be a whole number: \"" + only + "\"", e);
        }
    }
}

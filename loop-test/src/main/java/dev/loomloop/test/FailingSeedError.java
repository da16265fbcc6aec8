package dev.loomloop.test;

/** A test failed under one order of completions. The cause is the test's own failure. */
public final class FailingSeedError extends AssertionError {
    private static final long serialVersionUID = 1L;

    private final long seed;

    FailingSeedError(long seed, Throwable failure) {
        super(
                "Seed " + seed + " fails. Replay it with -D" + Exploration.SEED_PROPERTY + "=" + seed + "\n" + failure,
                failure);
        this.seed = seed;
    }

    /** The seed that replays the failure. */
    public long seed() {
        return seed;
    }
}

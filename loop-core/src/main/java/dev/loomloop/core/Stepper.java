package dev.loomloop.core;

import static java.util.Objects.requireNonNull;

import dev.loomloop.core.engine.Steps;
import java.time.Duration;

/**
 * A loop on a {@link VirtualClock} that turns only when told to, for tests. Give it work through {@link #loop}.
 *
 * <p>Use it from one thread, not the loop's. Each step blocks until it is done, and then throws any uncaught error or
 * unhandled rejection that no hook took. All that a step did is visible to the caller afterwards.
 */
public final class Stepper implements AutoCloseable {
    private final EventLoop loop;
    private final Steps steps;

    Stepper(EventLoop loop, Steps steps) {
        this.loop = loop;
        this.steps = steps;
    }

    /** The loop. What is given to it waits for the next step. */
    public EventLoop loop() {
        return loop;
    }

    /** Runs each phase once, without waiting for anything. */
    public void turn() {
        steps.turn();
    }

    /**
     * Turns until nothing is left but timers that are not due. It waits for file operations and offloaded work.
     *
     * @throws IllegalStateException if the loop is still busy after a million turns
     */
    public void runUntilIdle() {
        advanceBy(Duration.ZERO);
    }

    /** Moves the clock on from timer to timer, running until idle before and after each. */
    public void advanceBy(Duration duration) {
        if (requireNonNull(duration, "duration").isNegative()) {
            throw new IllegalArgumentException("A clock cannot go back: " + duration);
        }
        steps.advanceBy(duration);
    }

    /** Lets the loop run freely to {@linkplain EventLoop#close close}, and throws any error that came of that. */
    @Override
    public void close() {
        loop.close();
        steps.throwFailure();
    }
}

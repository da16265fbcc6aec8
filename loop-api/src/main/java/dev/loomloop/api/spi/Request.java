package dev.loomloop.api.spi;

import dev.loomloop.api.Action;
import dev.loomloop.api.Handle;

/**
 * An operation in flight on another thread. Until it completes, it keeps the loop alive and holds back a virtual clock,
 * unless unref'd, and {@code close} waits for it. Except for {@link #complete}, it belongs to the loop.
 */
public interface Request extends Handle {
    /**
     * Ends the request and runs the action as a callback in poll, with no context. Call it once, from any thread.
     *
     * @return false if the loop has ended, and then the action never runs
     */
    boolean complete(Action action);

    /**
     * Says that it never completes before an earlier request of the same lane. Only a loop that shuffles completions
     * needs to know.
     */
    default void keepOrderIn(Object lane) {}
}

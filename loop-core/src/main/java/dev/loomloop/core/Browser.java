package dev.loomloop.core;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Handle;
import dev.loomloop.api.Handler;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.core.engine.LoopEngine;

/** What only a loop with {@link EventLoop.Builder#browserModel} has. */
public final class Browser {
    private Browser() {}

    /**
     * Runs the callback once, in the next frame of the current loop, with a microtask checkpoint after it. All callbacks
     * of a frame get the same timestamp, in milliseconds since the loop started. One requested during a frame waits for
     * the next.
     *
     * @throws IllegalStateException off a loop, or on one with Node's model
     */
    public static Handle requestAnimationFrame(Handler<Double> callback) {
        return ((LoopEngine) Engine.current()).requestAnimationFrame(requireNonNull(callback, "callback"));
    }
}

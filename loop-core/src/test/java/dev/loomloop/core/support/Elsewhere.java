package dev.loomloop.core.support;

import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.Action;
import java.util.concurrent.atomic.AtomicReference;

/** Acts from a thread that belongs to no loop. */
public final class Elsewhere {
    private Elsewhere() {}

    /** Blocks until the action has run on a new platform thread, and returns what it threw, or null. */
    public static Throwable onAnotherThread(Action action) throws InterruptedException {
        var thrown = new AtomicReference<Throwable>();
        Thread.ofPlatform().start(() -> thrown.set(catchThrowable(action::run))).join();
        return thrown.get();
    }
}

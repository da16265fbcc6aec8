package dev.loomloop.api.spi;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Action;
import dev.loomloop.api.Callback;
import dev.loomloop.api.Registration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** An async body, as its owner and the things that it waits for see it. Every method is for its loop only. */
public interface AsyncBody {
    /**
     * The calling body.
     *
     * @param operation the subject of the error's first sentence, such as "await"
     * @throws IllegalStateException in a plain callback or off any loop
     */
    static AsyncBody current(String operation) {
        AsyncBody body = currentOrNull();
        if (body == null) {
            throw new IllegalStateException(operation
                    + (Fiber.current() == null
                            ? " needs an async body, but there is no event loop on thread " + Thread.currentThread()
                                    + ". Run this code inside EventLoop.run(() -> ...) or loop.submit(() -> ...), or"
                                    + " block on promise.toCompletableFuture()."
                            : " needs an async body, but this is a plain callback. Wrap the code in"
                                    + " async(() -> ...), or use then."));
        }
        return body;
    }

    /** The calling body, or null in a plain callback or off any loop. */
    static @Nullable AsyncBody currentOrNull() {
        Fiber fiber = Fiber.current();
        return fiber == null ? null : fiber.asBody();
    }

    /** Its loop. */
    Engine engine();

    /**
     * Runs it up to its first wait or its end.
     *
     * @throws IllegalStateException if the caller cannot give way; the body then never runs and reports no outcome
     */
    void start();

    /** Makes its waits throw, outside shielded regions. It may come before {@link #start}. The first reason stays. */
    void abort(Throwable reason);

    /** The callback that will get its outcome. */
    Callback<?> outcome();

    // The rest is for the body itself.

    /**
     * Throws {@link AbortException} if it is aborted or interrupted. Every wait calls this before it takes anything.
     * Repeated throws pause on a timer first, so that a catch-all retry loop cannot freeze the loop.
     */
    void checkAbort();

    /** A signal that aborts with the innermost region. */
    AbortSignal signal();

    /** Opens a region that can be aborted by itself and, if a shield, only by itself. */
    AbortRegion enter(boolean shield);

    /** Goes to the back of the microtask queue. An abort does not disturb this. */
    void giveWay();

    /**
     * Just before it gives way: if that would run this microtask first, runs it here instead, which saves two switches.
     * The microtask must run no user code.
     */
    void runIfNext(Action microtask);

    /** Waits for a timer, which an abort cancels. */
    void sleep(long millis);

    /** Runs the action on the body when its code has ended, newest first, shielded. A failure fails the body. */
    Registration atExit(Action action);

    /** Runs the block as if it were a whole body: what it gives to {@link #atExit} runs when the block ends. */
    <R extends @Nullable Object> R nested(Callable<R> block) throws Exception;

    /** For {@link Wait}: gives way until that wait is granted or withdrawn. */
    void suspend(Wait wait);

    /** For {@link Wait}, from any callback or body of the loop: queues the resume if it is suspended in that wait. */
    void resume(Wait wait);
}

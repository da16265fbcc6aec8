package dev.loomloop.api.spi;

import org.jspecify.annotations.Nullable;

/**
 * One of a loop's threads: the one for plain callbacks, or a body's. Only one of them runs at a time.
 *
 * <p>A fiber is its thread's uncaught-exception handler, because that is the one field of a virtual thread that can
 * point back at it. Reading it is faster than a {@code ThreadLocal}, and saves each body a map.
 */
public abstract class Fiber implements Thread.UncaughtExceptionHandler {
    private final Engine engine;

    /** Owned by this fiber's thread once it has started. */
    private @Nullable Context context;

    /** For the implementation. */
    protected Fiber(Engine engine, @Nullable Context context) {
        this.engine = engine;
        this.context = context;
    }

    /** The caller's fiber, or null off any loop. */
    @SuppressWarnings("ReferenceEquality")
    public static @Nullable Fiber current() {
        Thread thread = Thread.currentThread();
        Thread.UncaughtExceptionHandler handler = thread.getUncaughtExceptionHandler();
        if (handler instanceof Fiber fiber && fiber.thread() == thread) {
            return fiber;
        }
        return handler instanceof ThreadGroup ? null : Engine.search();
    }

    /** The thread that it runs on. */
    public abstract Thread thread();

    /** This fiber as a body, or null if it runs plain callbacks. */
    protected abstract @Nullable AsyncBody asBody();

    /** Its loop. */
    public final Engine engine() {
        return engine;
    }

    /** The context of the code that it is running. */
    public final @Nullable Context context() {
        return context;
    }

    /** Changes the context. The caller restores it. */
    public final void setContext(@Nullable Context context) {
        this.context = context;
    }
}
